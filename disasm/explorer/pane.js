// A list that keeps only its visible rows in the document, so that its length costs nothing.
"use strict";

const ROW_HEIGHT = 18;

const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const styled = (className, text) => element("span", className, text);

class Pane {
  // render(item, index) gives a row's children. choose(item, index, click) is called when one is chosen.
  constructor(id, items, render, choose) {
    Object.assign(this, { id, items, render, choose, matches: new Set(), cursor: -1 });
    this.rows = element("div", "rows");
    this.rows.style.height = `${items.length * ROW_HEIGHT}px`;
    this.scroller = element("div", "scroller", this.rows);
    Object.assign(this.scroller, { tabIndex: 0, role: "listbox", ariaLabel: id });
    this.scroller.addEventListener("scroll", () => this.draw());
    this.scroller.addEventListener("keydown", (event) => this.press(event));
    this.scroller.addEventListener("click", (event) => {
      const row = event.target.closest(".row");
      if (row) this.select(Number(row.dataset.index), event);
    });
    byId(id).append(this.scroller);
    if (!items.length) this.scroller.append(element("div", "row faint", "No source was found."));
    new ResizeObserver(() => this.draw()).observe(this.scroller);
  }

  get pageLength() {
    return Math.ceil(this.scroller.clientHeight / ROW_HEIGHT);
  }

  press(event) {
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: this.pageLength, PageUp: -this.pageLength };
    const step = { ...steps, End: Infinity, Home: -Infinity, Enter: 0 }[event.key];
    if (step === undefined || !this.items.length) return;
    event.preventDefault();
    this.select(Math.max(0, Math.min(this.items.length - 1, this.cursor + step)));
  }

  select(index, click) {
    this.cursor = index;
    this.choose(this.items[index], index, click);
  }

  // Highlights the rows at `indexes`, and brings the cursor, by default the first of them, into view.
  show(indexes, cursor = indexes[0] ?? this.cursor) {
    this.matches = new Set(indexes);
    this.cursor = cursor;
    const { scrollTop, clientHeight } = this.scroller;
    const top = cursor * ROW_HEIGHT;
    if (cursor >= 0 && (top < scrollTop || top + ROW_HEIGHT > scrollTop + clientHeight))
      this.scroller.scrollTop = top - clientHeight / 3;
    this.draw();
  }

  draw() {
    const first = Math.floor(this.scroller.scrollTop / ROW_HEIGHT);
    const rows = this.items.slice(first, first + this.pageLength + 1).map((item, n) => {
      const index = first + n;
      const row = element("div", "row", ...this.render(item, index));
      Object.assign(row, { id: `${this.id}-${index}`, role: "option", ariaSelected: this.matches.has(index) });
      row.dataset.index = index;
      row.classList.toggle("match", this.matches.has(index));
      row.classList.toggle("cursor", index === this.cursor);
      row.classList.toggle("heading", Boolean(item.isHeading));
      return row;
    });
    this.rows.style.paddingTop = `${first * ROW_HEIGHT}px`;
    this.rows.replaceChildren(...rows);
    this.scroller.setAttribute("aria-activedescendant", `${this.id}-${this.cursor}`);
  }
}
