// Bringing part of a page up to date without disturbing whoever is using it.

const LONGEST_PRESS_MS = 1500;
const CLICK_FOLLOWS_MS = 60;

const postponed = new Map();
let pressed = false;
let releaseTimer;

export function redraw(element, html, { now = false } = {}) {
  postponed.delete(element);
  if (pressed && !now) postponed.set(element, html);
  else morph(element, html);
}

function flush() {
  pressed = false;
  for (const [element, html] of postponed) morph(element, html);
  postponed.clear();
}

function morph(element, html) {
  if (!element.isConnected) return;
  const before = momentIn(element);
  Idiomorph.morph(element, html.trim(), { ignoreActiveValue: isTyping(), callbacks });
  if (momentIn(element) !== before) (element.closest("dialog") ?? window).scrollTo(0, 0);
  element.dispatchEvent(new CustomEvent("redrawn", { bubbles: true }));
}

const isTyping = () => Boolean(document.activeElement?.matches("input, select, textarea"));

/** Changes when something new at the top of the page must not be missed. */
const momentIn = (element) => element.querySelector("[data-moment]")?.dataset.moment;

const isKept = (old, fresh) => old.id && old.id === fresh.id && "keep" in old.dataset;

/** What has been typed into a field is no part of its markup, and may need putting back. */
const isUnchanged = (old, fresh) => old.isEqualNode(fresh) && !old.matches?.("input") && !old.querySelector?.("input");

const callbacks = {
  beforeNodeMorphed: (old, fresh) => !(isKept(old, fresh) || isUnchanged(old, fresh)),
  beforeAttributeUpdated: (name, element) => name !== "aria-busy" && !(name === "open" && element.tagName === "DETAILS"),
};

function flushAfter(delay) {
  clearTimeout(releaseTimer);
  releaseTimer = setTimeout(flush, delay);
}

// What is under a finger must stay put until its click has been handled.
addEventListener("pointerdown", () => ((pressed = true), flushAfter(LONGEST_PRESS_MS)), true);
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => flushAfter(CLICK_FOLLOWS_MS), true);
addEventListener("click", () => flushAfter(0), true);
