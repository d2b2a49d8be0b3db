const form = document.querySelector("form");

form.querySelector("[type=button]").addEventListener("click", () => form.querySelector("[hidden]").click());
form.addEventListener("change", () => {
  const files = new FormData(form).getAll("files").filter((file) => file.name);
  const items = files.map((file) => Object.assign(document.createElement("li"), { textContent: file.name }));
  form.querySelector("ul").replaceChildren(...items);
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { files } = await (await fetch("/api/claims", { method: "POST", body: new FormData(form) })).json();
  document.querySelector("[role=status]").textContent = `Received ${files} files`;
});
