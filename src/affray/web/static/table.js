// Turns clicks, keys and forms at a live table into lines, sent with the version that the page shows.
import { dialog, lineOf, refreshDialog, refuse } from "./forms.js";
import { call, caughtUp, state } from "./live.js";
import { showOdds } from "./odds.js";
import { on, toast } from "./page.js";
import "./search.js";

const DOUBLE_CLICK = 450;
// One token for all of this page's seat claims, so that a claim whose response was lost can be repeated.
const token = crypto.getRandomValues(new Uint8Array(32)).join("-");
const prompt = document.getElementById("prompt");
let moving = null;
let clicked = 0;
let claiming = false;
let acting, wanted, asked;

// Ignore the second click of a double click, which could land on the next move's button.
function isSecondClick(event) {
  if (event.detail > 1 && event.timeStamp - clicked < DOUBLE_CLICK) return true;
  clicked = event.timeStamp;
  return false;
}

async function send(line, from) {
  const version = Number(from.closest("[data-chosen-at]")?.dataset.chosenAt ?? state().version);
  const closes = dialog.contains(from) && !from.closest("[data-stay]");
  try {
    const made = JSON.parse(await call("moves", { json: { line, version } }));
    await caughtUp(made.version);
    // On a phone the box may have been scrolled to reach the button, and the result is at its top.
    document.getElementById("turn").scrollTop = 0;
    if (closes) dialog.close();
    if (made.remark) toast(made.remark);
    else document.querySelector(".toast.bad")?.remove();
    return true;
  } catch (error) {
    const form = from.closest("form");
    if (form?.querySelector(".notice")) refuse(form, error.message, error.kind === "illegal");
    else toast(error.message, true);
    return false;
  }
}

export async function play(line, from) {
  if (moving) return false;
  document.body.classList.add("moving");
  try {
    return await (moving = send(line, from));
  } finally {
    document.body.classList.remove("moving");
    moving = null;
  }
}

on("click", "[data-move]", (button, event) => isSecondClick(event) || play(button.dataset.move, button));
on("click", ".meanwhile summary", () => setTimeout(showOdds));
on("change", ".verbs", showOdds);
on("click", "[data-force]", (button) => play(`force ${lineOf(button.form)}`, button));
on("submit", "[data-line]", async (form, event) => {
  event.preventDefault();
  // A form's second button may begin the line differently.
  if (await play(lineOf(form, event.submitter?.dataset.start), form)) form.reset();
});
on("click", "[data-face]", async (button, event) => {
  const { form } = button;
  const { faces } = form.elements;
  const count = Number(button.parentElement.dataset.count);
  if (count === 1 && isSecondClick(event)) return;
  faces.value = `${faces.value.trim()} ${button.dataset.face}`.trim();
  if (faces.value.split(/\s+/).length < count) return;
  await play(lineOf(form), form);
  form.reset();
});
// The field keeps the focus, and so a phone keeps its number pad.
on("mousedown", "[data-next-die]", (_, event) => event.preventDefault());
on("click", "[data-next-die]", ({ form }) => {
  const { faces } = form.elements;
  faces.value = `${faces.value.trim()} `.trimStart();
  faces.focus();
});
on("click", "[data-claim]", async ({ dataset }) => {
  if (claiming) return;
  claiming = true;
  try {
    await call("seats", { json: { character: dataset.claim, token } });
    location.reload();
  } catch (error) {
    claiming = false;
    toast(error.message, true);
  }
});
on("click", "[data-call]", async ({ dataset }) => {
  const [method, path] = dataset.call.split(" ");
  try {
    await call(path, { method, json: dataset.json && JSON.parse(dataset.json) });
    refreshDialog();
  } catch (error) {
    toast(error.message, true);
  }
});

on("submit", "#prompt", async (form, event) => {
  event.preventDefault();
  const input = form.elements.line;
  const line = input.value;
  input.value = "";
  if (["help", "?"].includes(line.trim())) return form.querySelector("[data-dialog]").click();
  while (moving) await moving;
  if (!(await play(line, form))) input.value ||= line;
});
on("input", "#prompt input", async (input) => {
  const typed = input.value;
  const path = `/fights/${state().fight}/completions?${new URLSearchParams({ typed })}`;
  const lines = typed ? await call(path).then(JSON.parse).catch(() => []) : [];
  if (input.value === typed) input.list.replaceChildren(...lines.map((line) => new Option("", line)));
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !dialog.open && event.target.matches("input")) return event.target.blur();
  if (!prompt || dialog.open || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target.matches("input:not([type=radio], [type=checkbox]), select, textarea")) return;
  const target = document.querySelector(`[data-shortcut="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!target) return;
  event.preventDefault();
  target[target.matches("input") ? "focus" : "click"]();
});

// The GM's list scrolls to the acting fighter, and a phone vibrates when its player must act.
function followTheTurn() {
  const order = document.getElementById("order");
  const now = order.querySelector("[aria-current]");
  if (now !== acting && getComputedStyle(order).overflowY === "auto") now?.scrollIntoView({ block: "nearest" });
  const called = document.querySelector(".phone .asking, .phone .mine") !== null;
  if (called && !wanted && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  [acting, wanted] = [now, called];
}

function showNewQuestion() {
  const question = document.querySelector("#turn .asking");
  if (question !== asked) question?.scrollIntoView({ block: "nearest" });
  asked = question;
}

document.addEventListener("updated", ({ detail: { regions, focused } }) => {
  if (Object.keys(regions).every((name) => ["chance", "stages"].includes(name))) return;
  const first = document.querySelector("#turn [data-first]");
  const lost = !focused.isConnected || (first?.matches("input") && !dialog.open && !focused.matches("input"));
  if (lost && matchMedia("(pointer: fine)").matches) first?.focus({ preventScroll: true });
  followTheTurn();
  showNewQuestion();
  showOdds();
  refreshDialog();
});
followTheTurn();
showOdds();
