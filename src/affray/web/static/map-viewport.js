// Pans and zooms a map, and turns the mouse, fingers and keys into events that bubble from its frame:
//   map-point   the pointer or the keyboard's cursor is on another cell, or on none
//   map-pick    a click, a tap or Enter
//   map-grab    a drag begins, or Space is pressed. Prevent its default to take it; otherwise a drag pans.
//   map-drag, map-drop   the drag that was taken goes on, and ends. These have `from`, the detail of its map-grab.
//   map-cancel  Escape, or a second finger during a drag
// Each detail has `cell` (null off the map), the point `x` and `y`, `token`, `target`, `shift` and `by`: mouse, touch or key.
import { Cells } from "./map-cells.js";

const MARGIN = .6; // cells around the map, for the names of its rows and columns
const LARGEST = 160; // pixels to a cell
const LARGEST_FIT = 84;
const SETTLE_AFTER = 250; // ms; longer than a slow redraw, which would otherwise bring on the next in mid-zoom
const SLOP = { mouse: 4, touch: 9 };
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const viewports = new WeakMap();
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export function viewportOf(frame) {
  if (!viewports.has(frame)) viewports.set(frame, new Viewport(frame));
  return viewports.get(frame);
}

export function svg(name, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

class Viewport {
  scale = 1; // pixels to a cell
  left = 0;
  top = 0;
  cursor = null; // the cell that was last pointed at
  fitted = true; // until someone pans or zooms, the map follows the frame's size
  pointers = new Map();

  constructor(frame) {
    Object.assign(this, { frame, sheet: frame.querySelector(".map-sheet"), overlay: frame.querySelector(".map-overlay") });
    this.ring = this.layer("cursor").appendChild(svg("path"));
    // Chromium sorts the whole page into layers after each change of a transform, unless an animation of it is pending.
    this.sheet.animate({ transform: ["none", "none"] }, { delay: 1e9, duration: 1 }).pause();
    frame.addEventListener("pointerdown", (event) => this.press(event));
    frame.addEventListener("pointermove", (event) => this.move(event));
    frame.addEventListener("pointerup", (event) => this.release(event));
    frame.addEventListener("pointercancel", (event) => this.release(event));
    frame.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.point({ cell: null, token: null, by: "mouse" }));
    frame.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    frame.addEventListener("keydown", (event) => this.key(event));
    frame.addEventListener("contextmenu", (event) => event.preventDefault());
    new ResizeObserver(() => this.refresh()).observe(frame);
    this.refresh();
  }

  // Call this when the map may have another size or grid.
  refresh() {
    const [width, height] = [this.room?.[0], this.cells?.height];
    this.cells = new Cells(this.sheet.querySelector("svg[data-grid]"));
    this.overlay.setAttribute("viewBox", `0 0 ${this.cells.width} ${this.cells.height}`);
    this.room = [this.frame.clientWidth, this.frame.clientHeight];
    this.covered = parseFloat(getComputedStyle(this.frame).scrollPaddingTop) || 0; // by controls along the top
    if (!this.fitted) this.place(this.left, this.top);
    // When only its neighbours grow or shrink, a map that still fits stays where it is.
    else if (this.scale !== this.fittingScale() || width !== this.room[0] || height !== this.cells.height || !this.isWhole()) this.fit();
    this.settle();
  }

  // A group above the tokens for a script's own drawing, in the map's coordinates.
  layer(name) {
    return this.overlay.querySelector(`:scope > .map-${name}`) ?? this.overlay.appendChild(svg("g", { class: `map-${name}` }));
  }

  // The token on a cell. Of several, the one on top.
  tokenAt(cell) {
    return [...this.sheet.querySelectorAll(`.token[data-covers~="${cell}"]`)].pop() ?? null;
  }

  // A point of the map in pixels from the frame's top left corner.
  toFrame(x, y) {
    return [this.left + x * this.scale, this.top + y * this.scale];
  }

  // Panning and zooming

  fittingScale() {
    const { cells, room } = this;
    return clamp(Math.min(room[0] / (cells.width + 2 * MARGIN), (room[1] - this.covered) / (cells.height + 2 * MARGIN)), 1, LARGEST_FIT);
  }

  isWhole() {
    const [right, bottom] = this.toFrame(this.cells.width, this.cells.height + MARGIN / 2);
    return right <= this.room[0] && bottom <= this.room[1];
  }

  fit() {
    const scale = this.fittingScale();
    this.centreOn(this.cells.width / 2, (this.cells.height - this.covered / scale) / 2, scale);
    this.fitted = true;
  }

  centreOn(x, y, scale = this.scale) {
    this.place(this.room[0] / 2 - x * scale, this.room[1] / 2 - y * scale, scale);
  }

  // Pans no further than is needed to have the cell in sight.
  show(cell) {
    const [x, y] = this.toFrame(...this.cells.centre(cell));
    const [across, down] = [x, y].map((at, axis) => {
      const edge = Math.min(1.5 * this.scale, this.room[axis] / 2);
      return at < this.scale / 2 || at > this.room[axis] - this.scale / 2 ? clamp(at, edge, this.room[axis] - edge) - at : 0;
    });
    if (across || down) this.place(this.left + across, this.top + down);
  }

  zoom(factor, x = this.room[0] / 2, y = this.room[1] / 2) {
    const scale = clamp(this.scale * factor, .7 * this.fittingScale(), LARGEST);
    this.place(x - (x - this.left) * scale / this.scale, y - (y - this.top) * scale / this.scale, scale);
  }

  // Only a transform changes here, so the browser moves what it has already drawn.
  place(left, top, scale = this.scale) {
    const [width, height] = this.room;
    this.left = clamp(left, width / 4 - this.cells.width * scale, width * 3 / 4);
    this.top = clamp(top, height / 4 - this.cells.height * scale, height * 3 / 4);
    this.scale = scale;
    this.fitted = false;
    this.transform();
    clearTimeout(this.settling);
    if (scale !== this.drawnAt) this.settling = setTimeout(() => this.settle(), SETTLE_AFTER);
    this.send("view", {});
  }

  transform() {
    this.sheet.style.transform = `translate(${Math.round(this.left)}px, ${Math.round(this.top)}px) scale(${this.scale / (this.drawnAt ?? this.scale)})`;
  }

  // Once a zoom has ended, the map is drawn sharp at its new size.
  settle() {
    this.drawnAt = this.scale;
    this.sheet.style.width = `${this.cells.width * this.scale}px`;
    this.sheet.style.height = `${this.cells.height * this.scale}px`;
    this.sheet.classList.toggle("far", this.scale < 30);
    this.transform();
  }

  wheel(event) {
    event.preventDefault();
    if (!this.held) this.point({ cell: null, token: null, by: "mouse" }); // as in a pan, no hint follows the map
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    // A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
    if (event.deltaX && !event.ctrlKey) this.place(this.left - event.deltaX, this.top - pixels);
    else this.zoom(Math.exp(-clamp(pixels * (event.ctrlKey ? 5 : 1), -120, 120) / 500), ...this.inFrame(event));
  }

  // Pointers

  send(name, detail) {
    return !this.frame.dispatchEvent(new CustomEvent(`map-${name}`, { detail, bubbles: true, cancelable: true }));
  }

  inFrame({ clientX, clientY }) {
    const box = this.frame.getBoundingClientRect();
    // The shared screen may be scaled as a whole.
    const shrunk = box.width / this.frame.offsetWidth;
    return [(clientX - box.left) / shrunk - this.frame.clientLeft, (clientY - box.top) / shrunk - this.frame.clientTop];
  }

  detailOf(event) {
    const [across, down] = this.inFrame(event);
    const [x, y] = [(across - this.left) / this.scale, (down - this.top) / this.scale];
    const { target, shiftKey: shift } = event;
    const cell = this.cells.at(x, y);
    const under = target.closest(".token");
    const token = under?.dataset.covers.split(" ").includes(cell) ? under : this.tokenAt(cell);
    return { cell, x, y, token, target, shift, by: event.pointerType === "mouse" ? "mouse" : "touch" };
  }

  point(detail) {
    if (detail.cell === this.pointed?.cell && detail.token === this.pointed?.token) return;
    this.pointed = detail;
    this.cursor = detail.cell ?? this.cursor;
    this.ring.setAttribute("d", detail.cell ? this.cells.outline(detail.cell) : "");
    this.send("point", detail);
  }

  press(event) {
    if (event.target.closest("button, a, input, select, summary")) return;
    this.pointers.set(event.pointerId, this.inFrame(event));
    if (this.pointers.size > 1 && this.held) this.cancel();
    const pans = this.pointers.size > 1 || event.button !== 0;
    this.gesture = { pans, start: this.inFrame(event), detail: this.detailOf(event) };
    this.frame.setPointerCapture(event.pointerId);
  }

  move(event) {
    const { gesture, pointers } = this;
    const before = pointers.get(event.pointerId);
    if (!before) return event.pointerType === "mouse" && this.point(this.detailOf(event));
    const now = this.inFrame(event);
    if (!gesture.pans && !gesture.taken) {
      if (Math.hypot(now[0] - gesture.start[0], now[1] - gesture.start[1]) < SLOP[gesture.detail.by]) return;
      gesture.taken = this.grab(gesture.detail);
      gesture.pans = !gesture.taken;
    }
    pointers.set(event.pointerId, now);
    if (gesture.taken) return this.held && this.drag(this.detailOf(event));
    // A hint that followed the map would more than double the work of each frame.
    if (event.pointerType === "mouse") this.point({ cell: null, token: null, by: "mouse" });
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.place(this.left + (now[0] - before[0]) / pointers.size, this.top + (now[1] - before[1]) / pointers.size);
    if (!other) return;
    const apart = ([x, y]) => Math.max(Math.hypot(x - other[0], y - other[1]), 1);
    this.zoom(apart(now) / apart(before), (now[0] + other[0]) / 2, (now[1] + other[1]) / 2);
  }

  release(event) {
    if (!this.pointers.delete(event.pointerId) || this.gesture.pans) return;
    if (event.type === "pointercancel") return this.cancel();
    if (this.gesture.taken) return this.held && this.drop(this.detailOf(event));
    this.point(this.gesture.detail);
    this.send("pick", this.gesture.detail);
  }

  grab(detail) {
    this.held = this.send("grab", detail) ? detail : null;
    return this.held !== null;
  }

  drag(detail) {
    this.point(detail);
    this.send("drag", { ...detail, from: this.held });
  }

  drop(detail) {
    const from = this.held;
    this.held = null;
    this.send("drop", { ...detail, from });
  }

  cancel() {
    this.held = null;
    this.send("cancel", {});
  }

  // Keys

  key(event) {
    if (event.target !== this.frame || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key, shiftKey: shift } = event;
    const first = this.sheet.querySelector(".token.acting") ?? this.sheet.querySelector(".token");
    const isOnMap = this.cursor && this.cells.name(...this.cells.place(this.cursor));
    const cell = isOnMap ? this.cursor : first?.dataset.cell ?? "A1";
    if (key in STEPS) {
      const [column, row] = this.cells.place(cell).map((at, axis) => at + STEPS[key][axis] * (shift ? 5 : 1));
      this.moveCursor(this.cells.name(clamp(column, 0, this.cells.columns - 1), clamp(row, 0, this.cells.rows - 1)));
    } else if (key === "Enter" || key === " ") {
      const detail = { ...this.moveCursor(cell), shift };
      if (this.held) this.drop(detail);
      else if (key === "Enter") this.send("pick", detail);
      else this.grab(detail);
    } else if (key === "Escape") this.cancel();
    else if (key === "+" || key === "=") this.zoom(1.3);
    else if (key === "-") this.zoom(1 / 1.3);
    else if (key === "0") this.fit();
    else if (key === "n" || key === "N") this.nextToken(shift ? -1 : 1);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  // Of several tokens on the cell, the `wanted` one is pointed at.
  moveCursor(cell, wanted = this.pointed?.token) {
    const token = wanted?.isConnected && wanted.dataset.cell === cell ? wanted : this.tokenAt(cell);
    const [x, y] = this.cells.centre(cell);
    const detail = { cell, x, y, token, target: this.frame, shift: false, by: "key" };
    this.show(cell);
    if (this.held) this.drag(detail);
    else this.point(detail);
    return detail;
  }

  nextToken(step) {
    const tokens = [...this.sheet.querySelectorAll(".token[data-cell]")].reverse();
    const token = tokens.at((Math.max(tokens.indexOf(this.pointed?.token), step < 0 ? 0 : -1) + step) % tokens.length);
    if (token) this.moveCursor(token.dataset.cell, token);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-zoom]");
  if (!button) return;
  const viewport = viewportOf(button.closest(".map-box").querySelector(".map-frame"));
  if (button.dataset.zoom === "fit") viewport.fit();
  else viewport.zoom(Number(button.dataset.zoom));
});
