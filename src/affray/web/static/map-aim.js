// Playing by pointing at the map. The server says what a cell or a button stands for; this shows it, and sends its line.
import { askMap, state } from "./live.js";
import { frame, map } from "./map-table.js";
import { svg } from "./map-viewport.js";
import { morph } from "./morph.js";
import { showOdds } from "./odds.js";
import { on } from "./page.js";
import { play } from "./table.js";

const DOUBLE_CLICK = 450;
const GAP = 8;
const NOTHING = { line: "", tool: "", text: "", under: "", over: "" };
const [bar, tip] = ["map-bar", "map-hint"].map((id) => document.getElementById(id));
const below = svg("svg");
const [reach, under] = [below.appendChild(svg("g")), below.appendChild(svg("g"))];
const over = map.layer("aimed");
const holder = Object.assign(document.createElement("div"), { className: "map-marks" });
holder.append(below);
document.getElementById("map-tokens").before(holder);

let options = { actor: "", cells: [] };
let hints = new Map(); // by query, for this version of the fight
let wanted = null; // what is pointed at: a `cell` or a `line`, and `by` what
let shown = NOTHING;
let asking = false;
let actor = "";
let version, picked, updating;

const isCurrent = (answer) => String(answer?.version) === state().version;
const tools = () => bar.querySelector("[name=tool]");
const teamOf = (token) => [...token.classList].find((name) => name.startsWith("team-"));
const isActor = (token) => Boolean(token) && token.dataset.name === options.actor;

function hintFor({ cell, line, door = false }) {
  const query = String(new URLSearchParams(line ? { line } : { cell, door, tool: tools()?.value ?? "", actor: options.actor }));
  const known = hints;
  if (!known.has(query)) known.set(query, askMap(`hint?${query}`).catch(() => void known.delete(query)));
  return known.get(query);
}

// One request at a time, so that a pointer that sweeps the map leaves no queue behind.
async function point(at) {
  wanted = at;
  if (!at) return show(NOTHING);
  if (asking) return;
  asking = true;
  const hint = await hintFor(at);
  asking = false;
  if (wanted === at) show(isCurrent(hint) ? hint : NOTHING);
  else point(wanted);
}

function show(hint) {
  shown = hint;
  [under.innerHTML, over.innerHTML, tip.innerHTML] = [hint.under, hint.over, hint.text];
  frame.classList.toggle("foreseeing", Boolean(hint.has_arrows));
  frame.classList.toggle("can-pick", Boolean(hint.line || hint.tool));
  tip.hidden = !hint.text;
  tip.classList.toggle("asks", wanted?.by === "touch");
  showOdds();
  placeTip();
  if (tip.matches(".asks")) tip.scrollIntoView({ block: "nearest" });
}

// It lies beyond the cell as seen from the fighter, so that it covers little of the way. After a tap it lies along an edge.
function placeTip() {
  if (tip.hidden) return;
  const [x, y] = map.toFrame(...map.cells.centre(shown.cell));
  const [width, height] = [tip.offsetWidth, tip.offsetHeight];
  const from = [...frame.querySelectorAll(".token")].find(isActor)?.dataset.cell ?? shown.cell;
  const [fromX, fromY] = map.toFrame(...map.cells.centre(from));
  const off = .6 * map.scale + GAP;
  const area = under.querySelector(".area")?.getBBox();
  const [upper, lower] = area ? [map.toFrame(0, area.y)[1] - GAP, map.toFrame(0, area.y + area.height)[1] + GAP] : [y - off, y + off];
  const isBelow = y > fromY ? lower + height <= map.room[1] : upper - height < 0;
  let [left, top] = [x >= fromX ? x + off : x - off - width, isBelow ? lower : upper - height];
  if (wanted?.by === "touch") [left, top] = [0, y > map.room[1] / 2 ? 0 : map.room[1]];
  const within = (at, size, room) => Math.max(Math.min(at, room - size - GAP / 2), GAP / 2);
  [left, top] = [frame.offsetLeft + within(left, width, map.room[0]), frame.offsetTop + within(top, height, map.room[1])];
  tip.style.transform = `translate(${Math.round(left)}px, ${Math.round(top)}px)`;
}

async function carryOut(at) {
  const hint = await hintFor(at);
  if (!isCurrent(hint)) return;
  if (hint.tool) return chooseTool(hint.tool);
  if (hint.line && (await play(hint.line, frame)) && at.by === "touch") point(null);
}

function chooseTool(key) {
  if (tools()) tools().value = key;
  frame.classList.toggle("aiming", Boolean(tools()?.value));
  point(wanted?.by === "touch" ? null : wanted);
}

async function update() {
  const answer = await askMap(`options?${new URLSearchParams({ actor })}`).catch(() => null);
  if (!answer) version = null;
  if (!isCurrent(answer)) return;
  options = answer;
  below.setAttribute("viewBox", `0 0 ${map.cells.width} ${map.cells.height}`);
  reach.innerHTML = options.under;
  morph(bar, options.bar);
  bar.querySelectorAll("[name=actor] option").forEach((one) => { one.selected = one.value === options.actor; });
  frame.dataset.playing = options.actor;
  chooseTool("");
}

function followTheFight() {
  if (version === state().version) return;
  [version, hints, options] = [state().version, new Map(), { actor: "", cells: [] }];
  reach.replaceChildren();
  delete frame.dataset.playing;
  if (!wanted?.cell) wanted = null;
  show(NOTHING);
  updating = update();
}

function aimedAt({ cell, token }, held) {
  if (!held || (token && !isActor(token))) return cell;
  return map.cells.dragged(held, cell) ?? cell;
}

// Arrows that neither begin nor end at the token pointed at step back.
function pickOutArrows(token) {
  const all = [...frame.querySelectorAll(":is(#map-marks, #map-arrows) [data-ends]")];
  const own = all.filter((one) => one.dataset.ends.split(" ").includes(token?.dataset.about));
  for (const one of all) one.classList.toggle("aside", own.length > 0 && !own.includes(one));
}

frame.addEventListener("map-point", ({ detail: { cell, token, by } }) => {
  pickOutArrows(token);
  if (by === "touch" && !map.held) return;
  const plays = cell && !frame.dataset.tool && (!map.held || (isActor(map.held.token) && !map.held.shift));
  point(plays ? { cell: aimedAt({ cell, token }, map.held), by: by === "touch" ? "drag" : by } : null);
});
frame.addEventListener("map-pick", async (event) => {
  const { cell, by, shift, target } = event.detail;
  if (by === "touch") await updating; // a first tap makes no move, so it may wait for the new turn
  if (frame.dataset.tool || shift || !options.actor) return;
  if (!cell) return point(null);
  const at = { cell, by, door: Boolean(target.closest(".door")) };
  if (by === "touch" && !(wanted?.by === by && wanted.cell === cell && shown.cell)) {
    point(at);
    if ((await hintFor(at))?.tool) carryOut(at);
  } else if (by !== "mouse" || picked?.cell !== cell || event.timeStamp - picked.time > DOUBLE_CLICK) {
    picked = { cell, time: event.timeStamp };
    carryOut(at);
  }
});
frame.addEventListener("map-grab", (event) => {
  if (!frame.dataset.tool && isActor(event.detail.token)) event.preventDefault();
});
// The GM's drop beyond a fighter's reach is left to place it there.
frame.addEventListener("map-drop", (event) => {
  const { by, shift, token, from } = event.detail;
  if (frame.dataset.tool || shift || from.shift || !isActor(from.token) || [null, from.cell].includes(event.detail.cell)) return point(null);
  const cell = aimedAt(event.detail, from);
  const isFoe = token && !token.matches(".fallen") && teamOf(token) !== teamOf(from.token);
  if (!state().key && !isFoe && !options.cells.includes(cell)) return point(null);
  event.preventDefault();
  (by === "touch" ? point : carryOut)({ cell, by });
});
frame.addEventListener("map-cancel", () => {
  wanted = null;
  chooseTool("");
});
frame.addEventListener("map-view", placeTip);
new ResizeObserver(placeTip).observe(tip);
on("click", "#map-hint [data-confirm]", () => wanted && carryOut(wanted));
on("click", "#map-hint [data-dismiss]", () => point(null));
on("change", "#map-bar [name=tool]", ({ value }) => chooseTool(value));
on("change", "#map-bar [name=actor]", ({ value }) => update(actor = value));

const turn = document.getElementById("turn");
for (const type of ["pointerover", "focusin"]) {
  turn?.addEventListener(type, ({ target, pointerType }) => {
    const line = target.closest("[data-move]")?.dataset.move;
    if (pointerType === "touch" || (type === "focusin" && !target.matches(":focus-visible"))) return;
    if (line ? line !== wanted?.line : wanted?.line) point(line ? { line, by: "button" } : null);
  });
}
for (const type of ["pointerleave", "focusout"]) turn?.addEventListener(type, () => wanted?.line && point(null));

document.addEventListener("updated", followTheFight);
followTheFight();
