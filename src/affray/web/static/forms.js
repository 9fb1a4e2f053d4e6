// Opens dialogs, and joins a form's answers into a move's line. Only the server interprets the line.
import { call, state, word } from "./live.js";
import { morph } from "./morph.js";
import { oddsText, previews, showOdds } from "./odds.js";
import { on, toast } from "./page.js";

export const dialog = document.getElementById("dialog");
let shown = "";

export function lineOf(form, start = form.dataset.line) {
  const actor = form.querySelector("[data-actor] select");
  const parts = [actor ? `${word(actor.value)}:` : "", start, form.elements.faces?.value];
  for (const slot of form.querySelectorAll("[data-word]")) {
    const given = [...slot.querySelectorAll("select, input:checked, input:not([type=radio], [type=checkbox])")];
    const values = given.map((input) => input.value.trim()).filter(Boolean);
    if (values.length) parts.push(slot.dataset.word, "flag" in slot.dataset ? "" : values.map("cell" in slot.dataset ? String : word).join(", "));
  }
  return parts.filter(Boolean).join(" ");
}

export function refuse(form, message, forcible) {
  form.querySelector(".notice").textContent = message;
  form.querySelector("[data-force]")?.toggleAttribute("hidden", !forcible);
}

async function fill(name, slow = false) {
  shown = name;
  const html = await call(`/fights/${state().fight}/dialogs/${name}`, { slow });
  if (shown !== name) return false;
  morph(dialog, html);
  dialog.setAttribute("aria-label", dialog.querySelector("h2").textContent);
  dialog.classList.toggle("wide", dialog.firstElementChild.matches(".wide"));
  showOdds();
  forecast();
  return true;
}

// The target number comes at once, and the odds when a worker has them.
async function forecast() {
  const form = dialog.querySelector("[data-preview]");
  if (!form) return;
  const [line, output] = [lineOf(form), form.querySelector("output")];
  // HTML has no `required` for a group of checkboxes.
  for (const group of form.querySelectorAll("[data-required]")) {
    group.querySelector("input")?.setCustomValidity(group.querySelector(":checked") ? "" : group.dataset.required);
  }
  // Show no refusal until the form is filled in.
  if (line === form.dataset.line || form.querySelector(":invalid")) return refuse(form, "", !(output.hidden = true));
  for (const odds of [false, true]) {
    const [preview] = await previews([line], odds).catch(() => []);
    if (!preview || lineOf(form) !== line) return;
    refuse(form, preview.refusal, preview.refusal && preview.line);
    [preview.value ?? "", oddsText(preview), preview.why].forEach((text, place) => (output.children[place].textContent = text));
    output.hidden = !output.textContent;
    if (preview.refusal || !form.querySelector("[data-actor]")) return;
  }
}

on("click", "[data-dialog]", async (button) => {
  const { dialog: name, slow } = button.dataset;
  if (slow) toast(slow);
  try {
    if (!dialog.open) dialog.replaceChildren();
    else if (dialog.firstElementChild) dialog.firstElementChild.dataset.about = "replaced";
    if (!(await fill(name, Boolean(slow)))) return;
    if (slow) document.getElementById("toasts").replaceChildren();
    if (!dialog.open) dialog.showModal();
    const typed = matchMedia("(pointer: fine)").matches && dialog.querySelector("[data-search], form:only-child input[required]:not([type=radio])");
    (typed || dialog.querySelector(".verdict .primary, .offer, [data-close]:only-of-type") || dialog).focus();
    dialog.scrollTop = 0;
  } catch (error) {
    toast(error.message, true);
  }
});
on("change", "[data-refetch]", (select) => {
  const query = new URLSearchParams({ verb: select.form.dataset.line, who: select.value });
  fill(`move?${query}`).catch((error) => toast(error.message, true));
});
on("input", "[data-preview]", (_, event) => event.target.matches("[data-refetch]") || forecast());
dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());

export function refreshDialog() {
  if (!dialog.open) return;
  if (dialog.querySelector("[data-live]")) fill(shown).catch(() => dialog.close());
  else forecast();
}
