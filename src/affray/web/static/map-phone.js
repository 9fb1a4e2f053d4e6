// The map on a phone: large enough to tap, with the player's own hero in view.
import { frame, map } from "./map-table.js";

const FINGER = 40; // pixels to a cell
const swap = document.getElementById("swap-map");
const turn = document.getElementById("turn");
const find = document.getElementById("find-hero");
let seated;
let standsOn;
let raisedBy;

function hero() {
  const own = [...document.querySelectorAll("#own .character")].map((card) => card.dataset.name);
  const tokens = [...frame.querySelectorAll(".token[data-cell]")].filter((token) => own.includes(token.dataset.name));
  return tokens.find((token) => token.matches(".acting")) ?? tokens[0];
}

// A small map is shown whole. A larger one fills the frame as far as the hero's place allows.
function centreOnHero() {
  const cell = hero()?.dataset.cell;
  if (!cell || map.fittingScale() >= FINGER * .8) return map.fit();
  const scale = Math.max(map.scale, FINGER);
  const [x, y] = map.cells.centre(cell).map((at, axis) => {
    const [half, length] = [map.room[axis] / scale / 2 - .6, [map.cells.width, map.cells.height][axis]];
    return length < 2 * half ? length / 2 : Math.min(Math.max(at, half), length - half);
  });
  map.centreOn(x, y, scale);
}

function follow() {
  const own = document.querySelector("#own .character") !== null;
  const cell = hero()?.dataset.cell;
  if (own !== seated) {
    swap.setAttribute("aria-expanded", !own);
    centreOnHero();
  } else if (cell && cell !== standsOn && !map.held) centreIfOutOfView(cell);
  [seated, standsOn, find.hidden] = [own, cell, !cell];
}

function centreIfOutOfView(cell) {
  const isInView = map.toFrame(...map.cells.centre(cell)).every((at, axis) => at > map.scale / 2 && at < map.room[axis] - map.scale / 2);
  if (!isInView) map.centreOn(...map.cells.centre(cell));
}

frame.querySelector(".map-zoom").prepend(find);
find.addEventListener("click", centreOnHero);
swap.addEventListener("click", () => swap.setAttribute("aria-expanded", swap.getAttribute("aria-expanded") === "false"));
document.addEventListener("updated", follow);
// The turn's box is low, to leave the room to the map. A tap on a move raises it to show that move's buttons.
turn.addEventListener("click", ({ target }) => {
  if (!target.matches(".verbs input")) return;
  turn.classList.toggle("raised", !turn.matches(".raised") || target !== raisedBy);
  raisedBy = target;
  turn.scrollTop += target.closest(".verbs").getBoundingClientRect().top - turn.getBoundingClientRect().top - 4;
});
document.addEventListener("updated", ({ detail }) => "turn" in detail.regions && turn.classList.remove("raised"));
// The turn's box grows when it is the player's turn, and must not push the hero out of view.
new ResizeObserver(() => hero()?.matches(".acting") && centreIfOutOfView(hero().dataset.cell)).observe(frame);
follow();
