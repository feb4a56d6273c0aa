// Draws a function's basic blocks from left to right, in the order of the code. An edge that skips a block runs
// in a lane of its own, above the blocks for a jump and below them for an exception, so none crosses a block.

const BLOCK = { lines: 7, characters: 24, lineHeight: 13, characterWidth: 6.1, padding: 5, narrowest: 80 };
const BLOCK_HEIGHT = BLOCK.lines * BLOCK.lineHeight + 2 * BLOCK.padding;
const ARROW_LENGTH = 16;
const LANE_HEIGHT = 13;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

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

const isStraight = (edge) => edge.kind !== "exception" && edge.to === edge.from + 1;

function summarize(steps) {
  let lines = steps.map((step) => `${step.op} ${step.operand}`.trim());
  if (lines.length > BLOCK.lines)
    lines = [...lines.slice(0, BLOCK.lines - 3), `… ${lines.length - BLOCK.lines + 1} more`, ...lines.slice(-2)];
  return lines.map((line) => (line.length > BLOCK.characters ? `${line.slice(0, BLOCK.characters - 1)}…` : line));
}

// Each box is as wide as its text, and is followed by room for the label of the arrow to the next.
function placeBoxes(blocks, edges) {
  const labels = new Map(edges.filter(isStraight).map((edge) => [edge.from, edge.label]));
  let next = ARROW_LENGTH / 2;
  return blocks.map(summarize).map((lines, block) => {
    const text = Math.max(...lines.map((line) => line.length)) * BLOCK.characterWidth;
    const box = { lines, left: next, right: next + Math.max(text + 2 * BLOCK.padding, BLOCK.narrowest) };
    next = box.right + ARROW_LENGTH + (labels.get(block)?.length ?? 0) * BLOCK.characterWidth;
    return box;
  });
}

function drawEdge(edge, from, to, top) {
  const group = (path, head, label) =>
    shape("g", { class: `edge ${edge.kind}` }, shape("path", { d: path }), shape("path", { class: "head", d: head }),
      shape("text", label, edge.label));
  if (isStraight(edge)) {
    const y = top + BLOCK_HEIGHT / 2;
    return group(`M${from.right} ${y}H${to.left}`, `M${to.left} ${y}l-7 -3v6z`, { x: from.right + 4, y: y - 5 });
  }
  const [side, outward] = edge.kind === "exception" ? [top + BLOCK_HEIGHT, 1] : [top, -1];
  const y = side + outward * (edge.lane + 1.5) * LANE_HEIGHT;
  const [start, end] = [from.right - 30, to.left + 8 + (edge.lane % 5) * 8];
  return group(`M${start} ${side}V${y}H${end}V${side}`, `M${end} ${side}l-3 ${outward * 7}h6z`,
    { x: start + 4, y: side + outward * 9 + 4 });
}

function drawBox({ lines, left, right }, top) {
  const texts = lines.map((line, n) =>
    shape("text", { x: left + BLOCK.padding, y: top + (n + 1) * BLOCK.lineHeight + 2 }, line));
  const frame = shape("rect", { x: left, y: top, width: right - left, height: BLOCK_HEIGHT, rx: 4 });
  return shape("g", { class: "block" }, frame, ...texts);
}

// Returns the picture, and its element for each block.
function drawGraph(code) {
  const edges = code.edges.map(([from, to, kind, label]) => ({ from, to, kind, label }));
  const above = assignLanes(edges.filter((edge) => edge.kind !== "exception" && !isStraight(edge)));
  const below = assignLanes(edges.filter((edge) => edge.kind === "exception"));
  const top = (above + 1.5) * LANE_HEIGHT;
  const boxes = placeBoxes(code.blocks, edges);
  const blocks = boxes.map((box) => drawBox(box, top));
  const height = top + BLOCK_HEIGHT + (below + 1.5) * LANE_HEIGHT;
  const picture = shape("svg", { width: (boxes.at(-1)?.right ?? 0) + 2 * ARROW_LENGTH, height });
  for (const edge of edges) picture.append(drawEdge(edge, boxes[edge.from], boxes[edge.to], top));
  for (const block of blocks) picture.append(block);
  return { picture, blocks };
}
