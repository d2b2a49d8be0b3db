let dragged;
addEventListener("dragstart", (event) => {
  dragged = event.target;
});
for (const column of document.querySelectorAll("ul")) {
  column.addEventListener("dragover", (event) => event.preventDefault());
  column.addEventListener("drop", () => column.append(dragged));
}

const knob = document.querySelector("[role=slider]");
const marks = [...document.querySelectorAll(".scale span")];
knob.addEventListener("pointerdown", (event) => knob.setPointerCapture(event.pointerId));
knob.addEventListener("pointermove", (event) => {
  if (!knob.hasPointerCapture(event.pointerId)) return;
  const index = Math.max(
    0,
    marks.findLastIndex((mark) => mark.getBoundingClientRect().left <= event.clientX),
  );
  knob.style.gridColumn = knob.ariaValueNow = index + 1;
});
knob.addEventListener("pointerup", () => {
  document.querySelector("[role=status]").textContent = `Priority: ${marks[knob.ariaValueNow - 1].textContent}`;
});
