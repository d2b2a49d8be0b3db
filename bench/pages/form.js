const form = document.querySelector("form");
const problem = document.querySelector("[role=alert]");
const review = document.querySelector("#review");
const seats = document.querySelector("output");

function showReview(shown) {
  form.hidden = shown;
  review.hidden = !shown;
}

document.querySelector("#add-seat").addEventListener("click", () => {
  seats.value = Number(seats.value) + 1;
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const missing = form.querySelectorAll("input:invalid").length;
  problem.hidden = missing === 0;
  problem.textContent = `${missing} fields need your attention`;
  if (missing > 0) return;
  const { company, city, country, plan } = Object.fromEntries(new FormData(form));
  review.querySelector("p").textContent = `${company}, ${city}, ${country}: ${plan} plan, ${seats.value} seats`;
  showReview(true);
});

document.querySelector("#back").addEventListener("click", () => showReview(false));

document.querySelector("#confirm").addEventListener("click", () => {
  review.hidden = true;
  document.querySelector("[role=status]").textContent = `We sent a link to ${form.elements.email.value}`;
});
