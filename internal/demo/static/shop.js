const SEARCH_DEBOUNCE_MS = 150;
const TOAST_MS = 3000;

const searchForm = document.querySelector("#search");
const query = document.querySelector("#query");
const results = document.querySelector("#results");
const details = document.querySelector("#details");
const cartCount = document.querySelector("#cart-count");
const toasts = document.querySelector("#toasts");

async function request(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

// The server's templates have escaped any text in a fragment.
async function fetchFragment(url) {
  return (await request(url)).text();
}

function showToast(message) {
  const toast = document.createElement("p");
  toast.className = "toast";
  toast.textContent = message;
  toasts.replaceChildren(toast);
  setTimeout(() => toast.remove(), TOAST_MS);
}

function showError(error) {
  showToast(error.message);
}

let searchTimer;

async function search() {
  clearTimeout(searchTimer);
  const words = query.value;
  const parameters = words ? `?${new URLSearchParams({ q: words })}` : "";
  const html = await fetchFragment(`/teas${parameters}`);
  if (words !== query.value) return; // A newer search is on its way.
  results.innerHTML = html;
  history.replaceState(null, "", `/shop${parameters}`);
}

async function openDetails(teaId) {
  details.innerHTML = await fetchFragment(`/teas/${teaId}`);
  details.showModal();
}

async function addToCart(teaName, body) {
  const response = await request("/cart/add", { method: "POST", body });
  cartCount.textContent = (await response.json()).count;
  showToast(`${teaName} is in your cart.`);
}

query.addEventListener("input", () => {
  clearTimeout(searchTimer);
  searchTimer = setTimeout(() => search().catch(showError), SEARCH_DEBOUNCE_MS);
});

searchForm.addEventListener("submit", (event) => {
  event.preventDefault();
  search().catch(showError);
});

results.addEventListener("click", (event) => {
  const teaId = event.target.dataset.details;
  if (teaId) openDetails(teaId).catch(showError);
});

// Additions go one at a time, because the answer to the first brings the cart's cookie.
let lastAddition = Promise.resolve();

document.addEventListener("submit", (event) => {
  const teaName = event.target.dataset.adds;
  if (!teaName) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target));
  details.close();
  lastAddition = lastAddition.then(() => addToCart(teaName, body)).catch(showError);
});
