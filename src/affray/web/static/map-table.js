// The map of a live fight, for every seat: tokens and cards light each other up, and the map follows the turn.
import { svg, viewportOf } from "./map-viewport.js";
import { animateWalks } from "./map-walks.js";

export const frame = document.querySelector("#map .map-frame");
export const map = viewportOf(frame);
const told = document.getElementById("map-told");
const ghost = map.layer("ghost");
const lastPing = () => document.querySelector("#map-ping data");
const PING_LASTS = 4000;
let pinged = lastPing()?.dataset.count;
let lit = null;
let acting;
let described; // what the foot of the map says of the token that was last pointed at

// Says something in the line at the foot of the map.
export const tell = (text) => (told.textContent = text);

function light(about) {
  lit = about;
  for (const one of document.querySelectorAll("#map-tokens .token, #order .fighter")) one.classList.toggle("lit", one.dataset.about === lit);
}

frame.addEventListener("map-point", ({ detail: { cell, token } }) => {
  light(token?.dataset.about);
  described = token && { ...token.dataset };
  // A measurement stays to be read.
  if (!map.layer("tool").firstChild || !frame.dataset.tool) tell(token?.dataset.told ?? cell ?? "");
});
frame.addEventListener("map-drag", ({ detail: { from, x, y } }) => {
  if (!from.token || frame.dataset.tool) return;
  if (!ghost.firstChild) ghost.appendChild(svg("g", { class: from.token.getAttribute("class") })).append(from.token.firstChild.cloneNode(true));
  ghost.setAttribute("transform", `translate(${x - from.x} ${y - from.y})`);
});
for (const type of ["map-drop", "map-cancel"]) frame.addEventListener(type, () => ghost.replaceChildren());
const order = document.getElementById("order");
for (const type of ["pointerover", "focusin"]) order.addEventListener(type, ({ target }) => light(target.closest(".fighter")?.dataset.about));
for (const type of ["pointerleave", "focusout"]) order.addEventListener(type, () => light(null));

function followTheTurn() {
  const token = frame.querySelector(".token.acting");
  const now = token && `${token.dataset.about} ${token.dataset.cell}`;
  if (token && now !== acting && !map.held) map.show(token.dataset.cell);
  acting = now;
}

// After a tap nothing else would replace the line.
function describeAgain() {
  if (!described || told.textContent !== described.told) return;
  const token = frame.querySelector(`.token[data-about="${described.about}"]`);
  described = token && { ...token.dataset };
  tell(described?.told ?? "");
}

function showPing() {
  const ping = lastPing();
  if (ping && ping.dataset.count !== pinged) {
    const [cx, cy] = map.cells.centre(ping.dataset.cell);
    const rings = ["rim", "ring", "ripple"].map((name) => svg("circle", { class: name, cx, cy, r: .6 }));
    map.layer("pings").replaceChildren(...rings);
    map.show(ping.dataset.cell);
    tell(ping.textContent);
    setTimeout(() => {
      for (const ring of rings) ring.remove();
      if (told.textContent === ping.textContent) tell("");
    }, PING_LASTS);
  }
  pinged = ping?.dataset.count;
}

document.addEventListener("updated", () => {
  light(lit);
  describeAgain();
  animateWalks(map);
  followTheTurn();
  showPing();
});
animateWalks(map);
followTheTurn();
