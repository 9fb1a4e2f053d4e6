// The GM's tools on a map. They listen on the document, and so get what the acting fighter's own moves leave.
import { dialog } from "./forms.js";
import { askMap, word } from "./live.js";
import { frame, map, tell } from "./map-table.js";
import { svg } from "./map-viewport.js";
import { on, toast } from "./page.js";
import { play } from "./table.js";

const kind = document.getElementById("map-ground-kind");
const fogChange = document.getElementById("map-fog-change");
const drawn = map.layer("tool");
const complain = (error) => toast(error.message, true);
const through = (cells) => `M${cells.map((cell) => map.cells.centre(cell).join(" ")).join("L")}`;
let start = null; // the first cell of a measurement that is not finished
let wanted = null; // the measurement to show
let measuring = false;
let waiting = null; // a form that has made way, so that one of its cells can be chosen on the map

function clear() {
  start = wanted = null;
  drawn.replaceChildren();
}

function choose(tool) {
  waiting = null;
  map.cancel();
  frame.dataset.tool = tool;
  kind.hidden = tool !== "ground";
  fogChange.parentElement.hidden = tool !== "fog";
  for (const button of document.querySelectorAll("[data-map-tool]")) {
    button.setAttribute("aria-pressed", button.dataset.mapTool === tool);
    if (button.dataset.mapTool === tool) tell(button.dataset.help);
  }
  frame.focus({ preventScroll: true });
}

async function useDoor(door) {
  const [name, wantedState] = [door.dataset.door, door.matches(".open") ? "closed" : "open"];
  const cells = /^\d/.test(name) ? await askMap(`doors/${name}`).catch(complain) : name;
  if (cells) play(`door ${cells} ${wantedState}`, frame);
}

function doorNear({ x, y }) {
  const away = (door) => Math.hypot(...door.dataset.at.split(" ").map((at, axis) => at - [x, y][axis]));
  return [...frame.querySelectorAll(".door")].filter((door) => away(door) < 1.3).sort((one, other) => away(one) - away(other))[0];
}

// One request at a time, and then the latest that is wanted.
async function measure(from, to) {
  wanted = { start: from, end: to };
  if (measuring) return;
  measuring = true;
  for (let asked; wanted && asked !== wanted; ) {
    asked = wanted;
    const found = await askMap(`measure?${new URLSearchParams(asked)}`).catch((error) => ({ text: error.message, way: [] }));
    if (asked === wanted) showMeasure(asked, found);
  }
  measuring = false;
}

function showMeasure({ start: from, end: to }, { text, way, sight, distance }) {
  const [x, y] = map.cells.centre(to);
  const figure = svg("text", { transform: `translate(${x} ${y - .55}) scale(.01)` });
  figure.textContent = distance ?? "";
  drawn.replaceChildren(
    svg("path", { class: "chosen", d: map.cells.outline(from) + map.cells.outline(to) }),
    svg("path", { class: "walk", d: through([from, ...way]) }),
    svg("path", { class: sight ? "" : "blocked", d: through([from, to]) }),
    figure,
  );
  tell(text);
}

function showBlock(from, to) {
  const [columns, rows] = [0, 1].map((axis) => [from, to].map((cell) => map.cells.place(cell)[axis]).sort((one, other) => one - other));
  let d = "";
  for (let row = rows[0]; row <= rows[1]; row++) {
    for (let column = columns[0]; column <= columns[1]; column++) d += map.cells.outline(map.cells.name(column, row));
  }
  drawn.replaceChildren(svg("path", { class: "chosen", d }));
}

// A tool that makes a move on a cell or a block of cells.
function onCells(line) {
  const change = (from, to) => {
    clear();
    play(line(`${from}:${to}`), frame);
  };
  return {
    pick: ({ cell }) => change(cell, cell),
    grab: () => true,
    drag: ({ from, cell }) => showBlock(from.cell, cell),
    drop: ({ from, cell }) => change(from.cell, cell),
  };
}

function place({ from, cell }) {
  const to = map.cells.dragged(from, cell);
  if (to && cell !== from.cell) play(`place ${word(from.token.dataset.name)} ${to}`, frame);
}

function leaveForm(button) {
  const left = { content: [...dialog.children], input: button.form.elements[button.dataset.picksCell], tool: frame.dataset.tool ?? "" };
  dialog.close();
  choose("cell");
  waiting = left;
  tell(button.dataset.help);
}

function backToForm(cell) {
  const { content, input, tool } = waiting;
  choose(tool);
  dialog.replaceChildren(...content);
  dialog.showModal();
  if (cell) input.value = cell;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  input.focus();
}

// For each tool, what it does with the viewport's events.
const TOOLS = {
  "": {
    pick: ({ token }) => token && document.querySelector(`#order [data-about="${token.dataset.about}"]`)?.scrollIntoView({ block: "nearest" }),
    grab: ({ token }) => token,
    drop: (detail) => detail.from.token && place(detail),
  },
  measure: {
    pick: ({ cell }) => {
      measure(start ?? cell, cell);
      start = start ? null : cell;
    },
    point: ({ cell }) => start && measure(start, cell),
    grab: ({ cell }) => (start = cell),
    drop: ({ from, cell }) => {
      measure(from.cell, cell);
      start = null;
    },
  },
  // A tap's own click would otherwise land on the form.
  cell: { pick: ({ cell }) => setTimeout(() => waiting && backToForm(cell), 50) },
  door: { pick: (detail) => doorNear(detail) && useDoor(doorNear(detail)) },
  ping: { pick: ({ cell }) => askMap("ping", { json: { cell } }).catch(complain) },
  ground: onCells((cells) => `ground ${cells} ${word(kind.value)}`),
  fog: onCells((cells) => `fog ${fogChange.value} ${cells}`),
};

for (const name of ["point", "pick", "grab", "drag", "drop"]) {
  document.addEventListener(`map-${name}`, (event) => {
    if (name === "drop" && !event.detail.cell) clear();
    if (event.defaultPrevented || !event.detail.cell) return;
    if (TOOLS[frame.dataset.tool ?? ""]?.[name]?.(event.detail)) event.preventDefault();
  });
}
// A click on a door comes before any move to its cell.
document.addEventListener("map-pick", (event) => {
  const door = event.detail.target.closest(".door");
  if (!door || frame.dataset.tool) return;
  event.stopPropagation();
  useDoor(door);
}, true);
document.addEventListener("map-cancel", clear);
// Escape first drops what is in hand, and then the tool.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape" && waiting && !dialog.open) {
    event.preventDefault(); // or it would close the form again
    backToForm();
  } else if (key === "Escape" && target === frame && frame.dataset.tool && !map.held && !drawn.firstChild) choose("");
}, true);
on("click", "[data-picks-cell]", leaveForm);
on("click", "#map-fog-all", (button) => play(`fog ${fogChange.value}`, button));
on("click", "[data-map-tool]", (button) => choose(button.dataset.mapTool));
