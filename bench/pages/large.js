// 500 rows of 10 elements. Each click and each key changes the page, as in an app.
const rows = document.getElementById("rows");
const row = (
  _,
  at,
) => `<tr><td><input type="checkbox" aria-label="Select"></td><td><a href="#${at}">Customer ${at}</a></td>
  <td><span>Regular</span></td><td><button>Star</button></td><td>Account ${1000 + at}</td></tr>`;
rows.innerHTML = Array.from({ length: 500 }, row).join("");
let starred = 0;
rows.addEventListener("click", ({ target }) => {
  target.closest("tr").querySelector("span").textContent = "Starred";
  document.getElementById("starred").textContent = `${++starred} starred`;
});
document.getElementById("note").addEventListener("input", ({ target }) => {
  document.getElementById("starred").textContent = `${target.value.length} characters`;
});
