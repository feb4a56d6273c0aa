// Uses the explorer page as a person would, and reports what it shows. explorer.bats appends this to a page,
// followed by a call of report().

const rowsOf = (pane, selector = ".row") => [...document.querySelectorAll(`#${pane} ${selector}`)];
const textOf = (node) => node.textContent.trim().replace(/\s+/g, " ");
const highlighted = (pane) => rowsOf(pane, pane === "source" ? "mark" : ".row.match").map(textOf).join(" | ");
const shown = (id) => textOf(document.getElementById(id));

function click(pane, text, nth = 0) {
  rowsOf(pane, pane === "source" ? "span" : ".row").filter((node) => textOf(node).includes(text))[nth].click();
}

function press(...keys) {
  for (const key of keys) document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}

function report(steps) {
  let lines;
  try {
    lines = steps();
  } catch (error) {
    lines = [error];
  }
  document.body.textContent = lines.map((line) => `\nseen: ${encodeURIComponent(line)}\n`).join("");
}
