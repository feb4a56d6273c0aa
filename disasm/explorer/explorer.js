// The panes, and what choosing something in one does to the others.

const DEEPEST_INDENT = 60;
const MOST_MEANINGS = 6;
const indent = (depth) => " ".repeat(Math.min(depth, DEEPEST_INDENT));

let markedSpans = [];

function tokenStyle(token) {
  if (token.isKeyword) return "keyword";
  return token.type === "COMMENT" ? "faint" : /STRING|NUMBER/.test(token.type) ? "literal" : "";
}

// Cuts a line wherever a token or a marked span starts or ends.
function renderLine(line, index) {
  const rangeOf = (span) => [
    span[0] === index + 1 ? textIndex(line, span[1]) : 0,
    span[2] === index + 1 ? textIndex(line, span[3]) : line.text.length,
  ];
  const marks = markedSpans.filter((span) => span[0] <= index + 1 && index + 1 <= span[2]).map(rangeOf);
  const ranges = line.tokens.map((token) => rangeOf(token.span));
  const cuts = [...new Set([0, line.text.length, ...marks.flat(), ...ranges.flat()])].sort((a, b) => a - b);
  let next = 0;
  const pieces = cuts.slice(1).map((end, n) => {
    while (next < ranges.length && ranges[next][1] < end) next++;
    const token = ranges[next]?.[0] <= cuts[n] ? line.tokens[next] : null;
    const piece = styled(token ? tokenStyle(token) : "", line.text.slice(cuts[n], end));
    piece.token = token;
    return marks.some(([from, to]) => from <= cuts[n] && end <= to) ? element("mark", "", piece) : piece;
  });
  return [styled("faint", `${String(index + 1).padStart(String(lines.length).length)}  `), ...pieces];
}

const renderToken = (token) => [
  styled("faint", token.type.padEnd(8)), " ", styled(tokenStyle(token), JSON.stringify(token.text).slice(1, -1))];

const renderNode = (node) => [
  styled("faint", indent(node.depth) + (node.field && `${node.field}: `)), styled("name", node.type), node.details];

const renderSymbol = (row) => [
  `${indent(row.depth)}${row.name} `, styled(row.isHeading ? "keyword" : "name", row.type ?? row.binding),
  styled("faint", row.flags ?? "")];

function renderInstruction(row) {
  if (row.isHeading) return [row.name, styled("faint", ` line ${row.line}`)];
  return [
    styled("faint", `${row.label ? `L${row.label}:` : ""}`.padEnd(4) + `${row.offset} `.padStart(4)),
    styled("name", row.op), " ", styled(row.op.endsWith("_CONST") ? "literal" : "", row.operand)];
}

const panes = {
  source: new Pane("source", lines, renderLine, (line, index, click) => {
    const token = click?.target.token;
    show(matchesOfSpan(token?.span ?? lineSpan(index + 1)), "source", token?.type ?? `Line ${index + 1}`);
  }),
  tokens: new Pane("tokens", tokens, renderToken, (token) =>
    show(matchesOfSpan(token.span), "tokens", `${token.type} at line ${token.span[0]}`)),
  tree: new Pane("tree", nodes, renderNode, (node) => show(matchesOfSpan(node.span), "tree", node.type + node.details)),
  symbols: new Pane("symbols", symbols, renderSymbol, (row) =>
    show(row.isHeading ? matchesOfSpan(row.span) : matchesOfSymbol(row), "symbols",
      `${row.name}: ${row.type ?? row.binding + row.flags}`)),
  bytecode: new Pane("bytecode", instructions, renderInstruction, (row, index) => {
    const matches = { ...matchesOfSpan(row.isHeading ? lineSpan(row.line) : row.span), bytecode: [index] };
    show(matches, "bytecode", row.isHeading ? row.name : `${row.op} ${row.operand}`);
  }),
};

let graph = null;

function showGraph(code, steps) {
  if (graph?.code !== code) {
    graph = { code, ...drawGraph(code) };
    graph.blocks.forEach((block, n) => block.addEventListener("click", () => panes.bytecode.select(code.blocks[n][0].index)));
    byId("graph").replaceChildren(graph.picture);
    byId("graph-title").textContent = `Control flow of ${code.name}`;
  }
  const matched = new Set(steps.filter((step) => step.code === code).map((step) => step.block));
  graph.blocks.forEach((block, n) => block.classList.toggle("match", matched.has(n)));
  graph.blocks[steps[0]?.block ?? 0]?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

// `origin` names the pane in which the choice was made, whose cursor stays.
function show(matches, origin, explanation) {
  markedSpans = matches.spans;
  panes.source.show([], origin === "source" ? panes.source.cursor : (markedSpans[0]?.[0] ?? 0) - 1);
  for (const name of ["tokens", "tree", "symbols", "bytecode"])
    panes[name].show(matches[name], name === origin ? panes[name].cursor : undefined);
  const steps = matches.bytecode.map((index) => instructions[index]);
  if (steps.length) showGraph(steps[0].code, steps);
  const ops = [...new Set(steps.map((step) => step.op))].filter((op) => op in data.meanings).slice(0, MOST_MEANINGS);
  byId("explanation").textContent = [explanation, ...ops.map((op) => `${op}: ${data.meanings[op]}`)].join("\n");
}

function showTraceStep(position) {
  const step = data.trace[position];
  if (!step) return;
  const found = functions.filter((code) => code.name === step.function).flatMap((code) => code.steps)
    .find((own) => own.offset === step.offset && own.op === step.op && (own.span?.[0] ?? step.line) === step.line);
  if (found) panes.bytecode.select(found.index);
  else show(matchesOfSpan(null), null, `${step.op}, outside this file`);
  byId("position").value = position;
  byId("progress").textContent = `Step ${position + 1} of ${data.trace.length}, in ${step.function} ${step.event}`;
  for (const id of ["before", "after"]) byId(id).replaceChildren(...step[id].map((value) => element("li", "", value)));
}

const moveTrace = (distance) => showTraceStep(byId("position").valueAsNumber + distance);

function moveToken(distance) {
  const index = panes.tokens.cursor + distance;
  if (tokens[index]) panes.tokens.select(index);
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const inSource = event.target === panes.source.scroller;
  if (/^[1-5]$/.test(event.key)) Object.values(panes)[event.key - 1].scroller.focus();
  else if (event.key === "n" || event.key === "p") moveTrace(event.key === "n" ? 1 : -1);
  else if (inSource && /^Arrow(Left|Right)$/.test(event.key)) moveToken(event.key === "ArrowRight" ? 1 : -1);
  else return;
  event.preventDefault();
});

document.title = byId("title").textContent = data.file;
show(matchesOfSpan(null), null, "Choose something in any pane to see what it is in the others.");
showGraph(functions[0], []);
panes.source.scroller.focus();
if (data.trace.length) {
  byId("trace").hidden = false;
  byId("position").max = data.trace.length - 1;
  byId("position").addEventListener("input", () => moveTrace(0));
  byId("back").addEventListener("click", () => moveTrace(-1));
  byId("forward").addEventListener("click", () => moveTrace(1));
  showTraceStep(0);
}
