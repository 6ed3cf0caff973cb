// The stack of sheets in the page's one dialog.

import { redraw } from "./redraw.js";
import { request } from "./requests.js";

const dialog = document.getElementById("sheet");
let trail = [];
let latest = 0;

export function sheetUrl(element, name, parameters) {
  const seat = element.closest("[data-seat]")?.dataset.seat;
  return `/sheets/${name}?${new URLSearchParams({ ...(seat && { seat }), ...parameters })}`;
}

export const openSheet = (url, form) => show([...(dialog.open ? trail : []), { url }], form);
export const swapSheet = (url) => show([...trail.slice(0, -1), { url }]);
export const previousSheet = () => show(trail.slice(0, -1));
export const closeSheets = () => show([]);

/** After a command: back to the nearest sheet that follows the game, or else to the page. */
export const finishSheet = () => show(trail.slice(0, trail.findLastIndex((step) => step.live) + 1));

export function followGame() {
  if (dialog.open && trail.at(-1)?.live) refreshSheet();
}

export async function refreshSheet() {
  const step = trail.at(-1);
  const ticket = (step.ticket = (step.ticket ?? 0) + 1);
  const html = await (await request(step.url, {}, { quiet: true }))?.text();
  if (html && step === trail.at(-1) && ticket === step.ticket) redraw(dialog.firstElementChild, html);
}

async function show(wanted, form) {
  const step = wanted.at(-1);
  if (step && step === trail.at(-1)) return refreshSheet();
  const ticket = ++latest;
  if (!step) return dialog.close();
  const html = await (await request(step.url, {}, { form }))?.text();
  if (!html || ticket !== latest) return;
  trail = wanted;
  dialog.innerHTML = html;
  dialog.toggleAttribute("data-nested", trail.length > 1);
  step.live = "live" in dialog.firstElementChild.dataset;
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  dialog.querySelector("[autofocus], #sheet-title").focus();
  dialog.dispatchEvent(new CustomEvent("redrawn", { bubbles: true }));
}

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  trail = [];
  dialog.replaceChildren();
});
dialog.addEventListener("click", (event) => event.target === dialog && event.detail < 2 && closeSheets());
