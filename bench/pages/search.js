const debounceMs = 300;
const products = ["Black tea", "Green tea", "Mint tea", "Coffee beans", "Cocoa", "Paper cups", "Napkins", "Sugar"];

const search = document.querySelector("[type=search]");
const basket = document.querySelector("[data-testid=basket]");
const delivery = document.querySelector("#delivery");
const productDialog = document.querySelector("#product");
const orderDialog = document.querySelector("#order");

function productItem(name) {
  const button = document.createElement("button");
  button.textContent = name;
  button.addEventListener("click", () => {
    productDialog.querySelector("h2").textContent = name;
    productDialog.showModal();
  });
  const item = document.createElement("li");
  item.append(button);
  return item;
}

function showProducts() {
  const found = products.filter((name) => name.toLowerCase().includes(search.value.toLowerCase()));
  document.querySelector("ul").replaceChildren(...found.map(productItem));
}

let debounce;
search.addEventListener("input", () => {
  clearTimeout(debounce);
  debounce = setTimeout(showProducts, debounceMs);
});

productDialog.addEventListener("submit", (event) => {
  basket.textContent = Number(basket.textContent) + event.target.elements.quantity.valueAsNumber;
});

delivery.addEventListener("submit", (event) => {
  event.preventDefault();
  const { city, shipping } = Object.fromEntries(new FormData(delivery));
  orderDialog.querySelector("p").textContent = `${basket.textContent} items to ${city} by ${shipping}`;
  orderDialog.showModal();
});

orderDialog.addEventListener("submit", () => {
  basket.textContent = 0;
  document.querySelector("[role=status]").textContent = "Order placed";
});

showProducts();
