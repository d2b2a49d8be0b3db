const address = `/api/tickets/${new URLSearchParams(location.search).get("id")}`;
const form = document.querySelector("form");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const comment = await (await fetch(`${address}/comments`, { method: "POST", body: new FormData(form) })).json();
  const item = document.createElement("li");
  item.textContent = comment.text;
  document.querySelector("ul").append(item);
  form.reset();
});

const ticket = await (await fetch(address)).json();
document.querySelector("h1").textContent = ticket.subject;
document.querySelector("[data-testid=state]").textContent = ticket.state;
