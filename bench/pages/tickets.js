const filter = document.querySelector("select");

function ticketRow({ id, subject, state }) {
  const link = document.createElement("a");
  link.href = `ticket.html?id=${id}`;
  link.textContent = subject;
  const row = document.createElement("tr");
  row.insertCell().append(link);
  row.insertCell().append(state);
  return row;
}

let newestRequest = 0;
async function showTickets() {
  const request = ++newestRequest;
  const tickets = await (await fetch(`/api/tickets?state=${filter.value}`)).json();
  if (request !== newestRequest) return;
  document.querySelector("tbody").replaceChildren(...tickets.map(ticketRow));
  document.querySelector("[role=status]").textContent = `${tickets.length} tickets`;
}

filter.addEventListener("change", showTickets);
showTickets();
