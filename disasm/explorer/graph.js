// Draws a function's basic blocks from left to right, in the order of the code. An edge that skips a block runs
// in a lane of its own, above the blocks for a jump and below them for an exception, so none crosses a block.

const BLOCK = { width: 200, gap: 62, lines: 7, lineHeight: 14, characters: 28, padding: 6 };
const LANE_HEIGHT = 13;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const blockLeft = (block) => BLOCK.gap / 3 + block * (BLOCK.width + BLOCK.gap);
const blockHeight = () => BLOCK.lines * BLOCK.lineHeight + 2 * BLOCK.padding;

// Gives each edge the nearest free lane, the shortest first; edges to one block share. Returns how many there are.
function assignLanes(edges) {
  const range = (edge) => [Math.min(edge.from, edge.to), Math.max(edge.from, edge.to)];
  const clash = (a, b) => a.to !== b.to && range(a)[0] <= range(b)[1] && range(b)[0] <= range(a)[1];
  const lanes = [];
  for (const edge of edges.sort((a, b) => Math.abs(a.from - a.to) - Math.abs(b.from - b.to))) {
    edge.lane = lanes.findIndex((lane) => !lane.some((other) => clash(edge, other)));
    if (edge.lane < 0) edge.lane = lanes.push([]) - 1;
    lanes[edge.lane].push(edge);
  }
  return lanes.length;
}

function drawEdge(edge, top) {
  const group = (path, head, label) =>
    shape("g", { class: `edge ${edge.kind}` }, shape("path", { d: path }), shape("path", { class: "head", d: head }),
      shape("text", label, edge.label));
  if (edge.lane === undefined) {
    const [x, y] = [blockLeft(edge.to), top + blockHeight() / 2];
    return group(`M${x - BLOCK.gap} ${y}H${x}`, `M${x} ${y}l-7 -3v6z`, { x: x - BLOCK.gap + 3, y: y - 5 });
  }
  const [side, outward] = edge.kind === "exception" ? [top + blockHeight(), 1] : [top, -1];
  const y = side + outward * (edge.lane + 1.5) * LANE_HEIGHT;
  const [start, end] = [blockLeft(edge.from) + BLOCK.width - 70, blockLeft(edge.to) + 16 + (edge.lane % 10) * 9];
  return group(`M${start} ${side}V${y}H${end}V${side}`, `M${end} ${side}l-3 ${outward * 7}h6z`,
    { x: start + 4, y: side + outward * 9 + 4 });
}

function drawBlock(steps, block, top) {
  let lines = steps.map((step) => `${step.op} ${step.operand}`);
  if (lines.length > BLOCK.lines)
    lines = [...lines.slice(0, BLOCK.lines - 3), `… ${lines.length - BLOCK.lines + 1} more`, ...lines.slice(-2)];
  const texts = lines.map((line, n) =>
    shape("text", { x: blockLeft(block) + BLOCK.padding, y: top + (n + 1) * BLOCK.lineHeight + 2 },
      line.length > BLOCK.characters ? `${line.slice(0, BLOCK.characters - 1)}…` : line));
  const box = shape("rect", { x: blockLeft(block), y: top, width: BLOCK.width, height: blockHeight(), rx: 4 });
  return shape("g", { class: "block" }, box, ...texts);
}

// Returns the picture, and its element for each block.
function drawGraph(code) {
  const edges = code.edges.map(([from, to, kind, label]) => ({ from, to, kind, label }));
  const above = assignLanes(edges.filter((edge) => edge.kind !== "exception" && edge.to !== edge.from + 1));
  const below = assignLanes(edges.filter((edge) => edge.kind === "exception"));
  const top = (above + 1.5) * LANE_HEIGHT;
  const blocks = code.blocks.map((steps, block) => drawBlock(steps, block, top));
  const height = top + blockHeight() + (below + 1.5) * LANE_HEIGHT;
  const picture = shape("svg", { width: blockLeft(blocks.length), height });
  for (const part of [...edges.map((edge) => drawEdge(edge, top)), ...blocks]) picture.append(part);
  return { picture, blocks };
}
