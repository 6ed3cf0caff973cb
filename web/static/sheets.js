// The stack of sheets in the page's one dialog.

import { redraw } from "./redraw.js";
import { keepToastOnTop, request } from "./requests.js";

const dialog = document.getElementById("sheet");
let trail = [];
let latest = 0;

const top = () => trail[trail.length - 1];

export function sheetUrl(element, name, parameters) {
  const seat = element.closest("[data-seat]")?.dataset.seat;
  const past = element.closest("[data-past]")?.dataset.past;
  return `/sheets/${name}?${new URLSearchParams({ ...(seat && { seat }), ...(past && { past }), ...parameters })}`;
}

export const openSheet = (url, form) => show([...(dialog.open ? trail : []), { url }], form);
export const swapSheet = (url) => show([...trail.slice(0, -1), { url }]);
export const previousSheet = () => show(trail.slice(0, -1));
export const closeSheets = () => show([]);

/** After a command: back to the nearest sheet that stays open, or else to the page. */
export const finishSheet = () => show(trail.slice(0, trail.map((step) => step.live).lastIndexOf(true) + 1));

/** Redraw the open sheet, unless that would lose what is being entered. One that no longer applies gives way. */
export async function followGame() {
  const step = top();
  const undisturbed = () => step === top() && !dialog.querySelector("[aria-busy]") && (step.live || !(step.edited || dialog.querySelector("[data-keep]")));
  if (!dialog.open || !undisturbed()) return;
  const ticket = (step.ticket = (step.ticket ?? 0) + 1);
  const response = await fetch(step.url).catch(() => null);
  const html = response?.ok && (await response.text());
  if (ticket !== step.ticket || !undisturbed()) return;
  if (html) redraw(dialog.firstElementChild, html);
  else if (response?.status < 500) await request(step.url).then(finishOutdated);
}

function finishOutdated(stillThere) {
  if (stillThere) return;
  trail.pop();
  finishSheet();
}

/** At once, even under a finger: the next tap on a stepper must find the new value. */
export async function refreshSheet() {
  const step = top();
  const ticket = (step.ticket = (step.ticket ?? 0) + 1);
  const html = await (await request(step.url, {}, { quiet: true }))?.text();
  if (html && step === top() && ticket === step.ticket) redraw(dialog.firstElementChild, html, { now: true });
}

async function show(wanted, form) {
  const step = wanted[wanted.length - 1];
  if (step && step === top()) return refreshSheet();
  const ticket = ++latest;
  if (!step) return dialog.close();
  const html = await (await request(step.url, {}, { form }))?.text();
  if (!html || ticket !== latest) return;
  trail = wanted;
  dialog.innerHTML = html;
  dialog.toggleAttribute("data-nested", trail.length > 1);
  Object.assign(step, { live: "live" in dialog.firstElementChild.dataset, edited: false });
  if (!dialog.open) dialog.showModal();
  keepToastOnTop();
  dialog.scrollTop = 0;
  (dialog.querySelector("[autofocus]") ?? dialog.querySelector("#sheet-title")).focus();
  dialog.dispatchEvent(new CustomEvent("redrawn", { bubbles: true }));
}

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  trail = [];
  dialog.replaceChildren();
  keepToastOnTop();
});
dialog.addEventListener("click", (event) => event.target === dialog && event.detail < 2 && closeSheets());
for (const type of ["input", "click"]) {
  dialog.addEventListener(type, ({ target }) => {
    if (trail.length && target.closest("form, input")) top().edited = true;
  });
}
