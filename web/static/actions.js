// What buttons and forms do, as their data attributes say. See docs/adding-a-game.md for the list.

import { withFields } from "./forms.js";
import { send, uniqueId } from "./requests.js";
import * as sheets from "./sheets.js";

const DOUBLE_TAP_MS = 300;
const DOUBLE_TAP_PX = 24;
const SHEET_ENDINGS = { stay: sheets.refreshSheet, back: sheets.previousSheet, close: sheets.closeSheets };

let lastTap = { timeStamp: -Infinity };
let repeats = Promise.resolve();

/** The second tap of a pair would land on whatever the first one put there. */
function isSecondTap(event) {
  const close = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < DOUBLE_TAP_PX;
  const soon = event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
  // Safari counts every touch as a first click, so time is all there is to go on.
  const second = event.detail > 1 || (close && soon && "GestureEvent" in window);
  if (!second) lastTap = event;
  return second;
}

async function act(element, complete = (body) => body, options = element.dataset) {
  if (element.getAttribute("aria-busy") || (options.confirm && !confirm(options.confirm))) return;
  const inSheet = element.closest("#sheet");
  const then = options.then && sheets.sheetUrl(element, options.then, {});
  const ending = Object.keys(SHEET_ENDINGS).find((name) => name in options);
  element.setAttribute("aria-busy", "true");
  const answer = await submit(element, complete);
  if (answer && "auto" in element.dataset && element.dataset.command) element.reset();
  if (answer?.sheet) await sheets.openSheet(answer.sheet);
  else if (answer && typeof answer.go !== "string") {
    if (then) await (inSheet ? sheets.swapSheet(then) : sheets.openSheet(then));
    else if (inSheet?.open) await (SHEET_ENDINGS[ending] ?? sheets.finishSheet)();
  }
  element.removeAttribute("aria-busy");
}

/** Quick taps on a stepper wait their turn, so that each starts from the value that the last one left. */
function actInTurn(button) {
  if (!button.closest("[data-repeat]")) return act(button);
  repeats = repeats.then(() => button.disabled || act(button)).catch(console.error);
}

function submit(element, complete) {
  const { command, post, body } = element.dataset;
  const form = element.matches("form") ? element : undefined;
  if (!command) return send(post, complete(JSON.parse(body)), { form });
  const submission = { uid: uniqueId(), game: Number(document.body.dataset.game), command: complete(JSON.parse(command)) };
  const past = element.closest("[data-past]")?.dataset.past;
  return send("/commands", { ...submission, past }, { retry: true, form });
}

const ON_CLICK = {
  "button[data-command], button[data-post]": actInTurn,
  "button[data-sheet]": (button) => {
    const url = sheets.sheetUrl(button, button.dataset.sheet, JSON.parse(button.dataset.arguments));
    return "swap" in button.dataset ? sheets.swapSheet(url) : sheets.openSheet(url);
  },
  "[data-sheet-back]": sheets.previousSheet,
  "[data-sheet-close]": sheets.closeSheets,
  "[data-dismiss]": (button) => (button.parentElement.hidden = true),
};

addEventListener("click", (event) => {
  const control = event.target.closest("button, [data-auto] input");
  if (!control) return;
  const isGesture = !dispatchEvent(new Event("tap", { cancelable: true })); // a hold or a swipe ends in a click too
  if (isGesture || (isSecondTap(event) && !control.closest("[data-repeat]"))) {
    event.preventDefault();
    return event.stopPropagation();
  }
  const selector = Object.keys(ON_CLICK).find((candidate) => control.matches(candidate));
  if (selector) {
    event.preventDefault();
    ON_CLICK[selector](control);
  }
}, true);

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.dataset.sheet) {
    event.preventDefault();
    const parameters = withFields(JSON.parse(form.dataset.arguments), form, submitter);
    sheets.openSheet(sheets.sheetUrl(form, form.dataset.sheet, parameters), form);
  } else if (form.dataset.command || form.dataset.post) {
    event.preventDefault();
    const upload = form.querySelector("[type=file]") && new FormData(form);
    act(form, (body) => upload || withFields(body, form, submitter), { ...form.dataset, ...submitter?.dataset });
  }
});

addEventListener("change", ({ target: { form } }) => {
  const complete = form && "auto" in form.dataset && !form.querySelector(":invalid:not([type=number])");
  if (complete && form.checkValidity()) form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
});

addEventListener("input", ({ target }) => {
  if (!target.dataset.filter) return;
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const items = [...document.querySelectorAll(target.dataset.filter)];
  for (const item of items) {
    item.hidden = !plain(item.dataset.words ?? item.textContent).includes(plain(target.value.trim()));
  }
  target.nextElementSibling.hidden = items.some((item) => !item.hidden); // it says that nothing was found
});
