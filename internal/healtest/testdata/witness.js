// Tells a test which elements were acted on. A page names them in an attribute "truth", which becomes a property
// before Waymark looks, so that it is no evidence.
function hideTruth() {
  for (const element of document.querySelectorAll("[truth]")) {
    element.truth = element.getAttribute("truth");
    element.removeAttribute("truth");
  }
}

function truthOf(target) {
  for (let element = target; element; element = element.parentElement) {
    const truth = element.truth ?? element.control?.truth;
    if (truth) return truth;
  }
  return target.outerHTML.slice(0, 120);
}

const touched = new Set();
for (const type of ["click", "input"]) {
  addEventListener(type, (event) => {
    touched.add(truthOf(event.target));
    event.preventDefault();
  }, true);
}

// Returns what was acted on since the last call, in base64, because Waymark sees the variable that it is saved in.
function takeTouched() {
  const all = [...touched].join(" and ");
  touched.clear();
  return btoa(String.fromCharCode(...new TextEncoder().encode(all)));
}

// Adds an element late.
function arrive(selector, html) {
  document.querySelector(selector).insertAdjacentHTML("beforeend", html);
  hideTruth();
}

hideTruth();
