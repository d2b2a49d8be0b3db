const teas = ["Green", "Black", "Oolong", "White, loose"];
const count = document.querySelector("select");

function orderRow(_, index) {
  const packs = (index % 7) + 1;
  return `<tr><td>A-${index + 1}<td>${teas[index % teas.length]}<td>${packs}<td>${(packs * 4.5).toFixed(2)}`;
}

function showOrders() {
  document.querySelector("tbody").innerHTML = Array.from({ length: Number(count.value) }, orderRow).join("");
  document.querySelector("[role=status]").textContent = `${count.value} orders`;
}

document.querySelector("figure").innerHTML = teas
  .map((tea, i) => `${tea}<div style="width: ${90 - 20 * i}%"></div>`)
  .join("");
count.addEventListener("change", showOrders);
showOrders();
