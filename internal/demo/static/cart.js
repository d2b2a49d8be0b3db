document.querySelector("#empty-cart")?.addEventListener("submit", (event) => {
  if (!confirm("Remove everything from your cart?")) event.preventDefault();
});
