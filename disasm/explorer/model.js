// The data that page.c writes, as objects, and what corresponds to what. A span is
// [line, column, end line, end column] with columns in UTF-8 bytes, or null.

const data = JSON.parse(byId("data").textContent);

const precedes = (line, column, otherLine, otherColumn) =>
  line < otherLine || (line === otherLine && column <= otherColumn);
const contains = (outer, inner) =>
  Boolean(outer && inner) && precedes(outer[0], outer[1], inner[0], inner[1]) &&
  precedes(inner[2], inner[3], outer[2], outer[3]);
const lineSpan = (first, last = first) => [first, 0, last, Infinity];

function indexesWhere(items, test) {
  const indexes = [];
  items.forEach((item, index) => test(item) && indexes.push(index));
  return indexes;
}

// The indexes of the items inside the span, or else of the smallest one around it.
function indexesFor(items, span) {
  const inside = indexesWhere(items, (item) => contains(span, item.span));
  if (inside.length) return inside;
  const around = indexesWhere(items, (item) => contains(item.span, span));
  const smaller = (best, index) => (contains(items[best].span, items[index].span) ? index : best);
  return around.length ? [around.reduce(smaller)] : [];
}

const lines = data.lines.map((text) => ({ text, tokens: [] }));
const tokens = data.tokens.map(([type, text, isKeyword, span]) => ({ type, text, isKeyword, span }));
for (const token of tokens) for (let n = token.span[0]; n <= token.span[2]; n++) lines[n - 1]?.tokens.push(token);

// The index in a line's text of a column.
function textIndex(line, column) {
  line.bytes ??= new TextEncoder().encode(line.text);
  if (line.bytes.length === line.text.length) return Math.min(column, line.text.length);
  return new TextDecoder().decode(line.bytes.subarray(0, column)).length;
}

const symbols = [];
const scopes = new Map();

function addScope({ key, name, type, span, symbols: own, children }, parent, depth) {
  const scope = { isHeading: true, name, type, span, parent, depth, names: new Map() };
  scopes.set(key, scope);
  symbols.push(scope);
  for (const [name, binding, flags] of own) {
    const symbol = { name, binding, flags, scope, depth: depth + 1 };
    scope.names.set(name, symbol);
    symbols.push(symbol);
  }
  for (const child of children) addScope(child, scope, depth + 1);
}
if (data.scope) addScope(data.scope, null, 0);

// The symbol that owns the variable: a free one's cell further out, or a global one's entry in the module.
function variableOf(symbol) {
  if (symbol.binding.startsWith("global")) return symbols[0].names.get(symbol.name) ?? symbol.name;
  for (let scope = symbol.scope.parent; scope && symbol.binding === "free"; scope = scope.parent)
    if (scope.type !== "class" && scope.names.get(symbol.name)?.binding === "cell") return scope.names.get(symbol.name);
  return symbol;
}

const nodes = data.nodes.map(([depth, field, type, details, span, scopeKey, name, mangled]) =>
  ({ depth, field, type, details, span, name, symbol: scopes.get(scopeKey)?.names.get(mangled) }));

// Where a node that names a variable spells that name.
function spellingOf(node) {
  const spells = (token) => token.text.normalize("NFKC") === node.name && contains(node.span, token.span);
  return lines[node.span[0] - 1]?.tokens.find(spells)?.span ?? node.span;
}

const instructions = [];
const functions = data.functions.map(({ name, line, steps, starts, edges }) => {
  const code = { isHeading: true, name, line, edges };
  code.code = code;
  instructions.push(code);
  code.steps = steps.map(([offset, label, op, operand, at]) => {
    const span = !at || !at[0] ? null : at[1] === null ? lineSpan(at[0], at[2] ?? at[0]) : at;
    const step = { code, offset, label, op, operand, span, index: instructions.length };
    instructions.push(step);
    return step;
  });
  code.blocks = starts.slice(1).map((end, block) => code.steps.slice(starts[block], end));
  code.blocks.forEach((steps, block) => steps.forEach((step) => (step.block = block)));
  return code;
});

// An instruction for two local variables has the position of only one of them.
function isPairWith(step, node) {
  return /FAST_.*FAST/.test(step.op) && step.span?.[0] === node.span[0] &&
    step.operand.split(", ").includes(node.symbol.name);
}

// What to highlight for a part of the source: its spans, and for each pane the indexes of rows.
function matchesOfSpan(span) {
  const tree = span ? indexesFor(nodes, span) : [];
  const naming = tree.map((index) => nodes[index]).filter((node) => node.symbol && contains(span, spellingOf(node)));
  const named = new Set(naming.map((node) => node.symbol));
  const pairs = naming.length === 1 ? indexesWhere(instructions, (step) => isPairWith(step, naming[0])) : [];
  const hasOwn = instructions.some((step) => contains(span, step.span));
  return {
    spans: span ? [span] : [],
    tokens: span ? indexesFor(tokens, span) : [],
    tree,
    symbols: indexesWhere(symbols, (symbol) => named.has(symbol)),
    bytecode: !span ? [] : pairs.length && !hasOwn ? pairs : indexesFor(instructions, span),
  };
}

// Every mention of a symbol's variable, in any scope.
function matchesOfSymbol(symbol) {
  const variable = variableOf(symbol);
  const isSame = (other) => other?.name === symbol.name && !other.isHeading && variableOf(other) === variable;
  const tree = indexesWhere(nodes, (node) => isSame(node.symbol));
  const mentions = tree.map((index) => nodes[index]);
  const spans = mentions.map(spellingOf);
  const spelled = new Set(spans.map(String));
  const places = new Set(mentions.map((node) => String(node.span)));
  const uses = (step) => step.operand?.includes(symbol.name) && /^(LOAD|STORE|DELETE)_(?!CONST)/.test(step.op) &&
    (places.has(String(step.span)) || mentions.some((node) => isPairWith(step, node)));
  return {
    spans,
    tokens: indexesWhere(tokens, (token) => token.type === "NAME" && spelled.has(String(token.span))),
    tree,
    symbols: indexesWhere(symbols, isSame),
    bytecode: indexesWhere(instructions, uses),
  };
}
