document.querySelector("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const response = await fetch("/api/session", { method: "POST", body: new FormData(event.target) });
  if (response.ok) location.assign("tickets.html");
});
