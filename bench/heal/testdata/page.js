const controls = "a, button, input, select, textarea, label, summary, [role=button], [role=link], [onclick]";

function at(xpath) {
  // What is in a shadow root, after "//", counts as its host.
  const [host] = xpath.split("//");
  // A name without a prefix matches only HTML elements, and a pick may be an SVG icon.
  const anyNamespace = host.replace(/\/([\w-]+)(?=[[/]|$)/g, "/*[local-name()='$1']");
  const found = document.evaluate(anyNamespace, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue;
  if (!found) throw new Error(`nothing is at ${xpath}`);
  return found;
}

function takesSameClick(pick, answer) {
  const control = pick.closest(controls);
  if (pick === answer || control?.control === answer) return true;
  if (answer.contains(pick)) return !control || control.contains(answer);
  if (!pick.contains(answer)) return false;
  if (pick === answer.closest(controls)) return true;
  pick.scrollIntoView({ block: "center", behavior: "instant" });
  const box = pick.getBoundingClientRect();
  const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  return answer.contains(hit) || hit?.closest("label")?.control === answer;
}

function isRight({ pick, answers }) {
  return answers.some((answer) => takesSameClick(at(pick), at(answer)));
}

function takeOut(answers) {
  window.takenOut = [...new Set(answers.map(at))].map((element) => {
    const place = document.createComment("");
    element.replaceWith(place);
    return { element, place };
  });
}

function putBack() {
  for (const { element, place } of window.takenOut.reverse()) place.replaceWith(element);
}
