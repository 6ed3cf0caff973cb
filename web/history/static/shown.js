// Tells the table which instructions a player has had in view. Those that nobody has seen pile up.

import { request } from "/static/requests.js";

const SEEN_AFTER_MS = 1000;
const GLANCE_MS = 250;

const inViewSince = new Map();
const reported = new Map();

const bottomOf = (element) => element.getBoundingClientRect().bottom;

/** A piece that is cut off, scrolled away or under a sheet has not been seen. */
function isInView(element) {
  const sheet = document.querySelector("dialog[open]");
  if (document.hidden || (sheet && !sheet.contains(element))) return false;
  const lastStep = [...element.querySelectorAll("li:not([class])")].pop();
  if (lastStep && bottomOf(lastStep) > bottomOf(lastStep.parentElement) + 2) return false;
  const { top, bottom, height } = (element.hidden ? element.parentElement : element).getBoundingClientRect();
  return height > 0 && bottom > 0 && top < innerHeight;
}

function glance() {
  const now = performance.now();
  const inView = [...document.querySelectorAll("[data-shows]")].filter(isInView).map(({ dataset }) => dataset);
  const key = ({ shows, asOf }) => `${shows}@${asOf}`;
  for (const gone of inViewSince.keys()) if (!inView.some((each) => key(each) === gone)) inViewSince.delete(gone);
  for (const each of inView) {
    if (!inViewSince.has(key(each))) inViewSince.set(key(each), now);
    if (now - inViewSince.get(key(each)) >= SEEN_AFTER_MS && reported.get(each.shows) !== each.asOf) report(each);
  }
}

function report({ shows, asOf }) {
  reported.set(shows, asOf);
  const body = JSON.stringify({ game: Number(document.body.dataset.game), entry: Number(asOf), seats: [JSON.parse(shows)] });
  request("/shown", { method: "POST", body, headers: { "Content-Type": "application/json" } }, { quiet: true, retry: true });
}

// Sheets, scrolling and sleep all change what is in view, and a timer follows them all.
setInterval(glance, GLANCE_MS);
