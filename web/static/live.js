// Keeps the phone or the table screen current, through sleep, reloads and lost Wi-Fi.

import { offerAlerts } from "./alerts.js";
import { keepAwake } from "./awake.js";
import "./hold.js";
import { landDice, showMoments } from "./moments.js";
import "./payout.js";
import "./queue.js";
import { redraw } from "./redraw.js";
import { request, unlessLeaving } from "./requests.js";
import { followGame } from "./sheets.js";
import { offerSpeech } from "./speech.js";
import { drawStrip } from "./strip.js";
import { offerSwipes } from "./swipe.js";

const SILENCE_MS = 12000; // a stream can die without a word, so heartbeats are counted
const RETRY_MS = 1000;
const OFFLINE_SHOWN_AFTER_MS = 1500;

const { game, stream } = document.body.dataset;
const [view, offline] = ["view", "offline"].map((id) => document.getElementById(id));

const regions = new Map();
let source, retryTimer, offlineTimer;
let chosen = {}; // a seat of a shared phone, or a rival's console

const HANDLERS = {
  regions(lines) {
    for (const [, name, html] of lines.matchAll(/^(\S+) (.*)/gm)) regions.set(name, html);
    redraw(view, assemble("view"));
    followGame();
  },
  strip: (json) => drawStrip(document.getElementById("strip"), json && JSON.parse(json)),
  reload: () => (disconnect(), unlessLeaving(() => location.reload())),
  beat: () => request("/seats/here", { method: "POST" }, { quiet: true }),
};

/** See web/regions.py. */
const assemble = (name) => (regions.get(name) ?? "").replace(/<!--([\w-]+)-->/g, (_, inner) => assemble(inner));

function connect() {
  disconnect();
  if (document.hidden) return;
  source = new EventSource(`${stream}?${new URLSearchParams({ game, ...chosen })}`);
  for (const [name, handle] of Object.entries(HANDLERS)) {
    source.addEventListener(name, ({ data }) => (heard(), handle(data)));
  }
  source.onopen = () => regions.clear();
  source.onerror = lost;
  retryAfter(SILENCE_MS);
}

function choose(wanted) {
  chosen = wanted;
  connect();
}

const turnTo = (place) => choose({ seat: view.dataset.seat, console: place });

function disconnect() {
  source?.close();
  clearTimeout(retryTimer);
}

function retryAfter(delay) {
  clearTimeout(retryTimer);
  retryTimer = setTimeout(lost, delay, { now: true });
}

function heard() {
  clearTimeout(offlineTimer);
  offlineTimer = null;
  offline.hidden = true;
  retryAfter(SILENCE_MS);
}

function lost({ now }) {
  const first = !offlineTimer;
  offlineTimer ??= setTimeout(() => (offline.hidden = false), OFFLINE_SHOWN_AFTER_MS);
  if (first || now) return connect();
  // A stream never says why it was refused. If the code has been replaced, this goes to the first page.
  if (source.readyState === EventSource.CLOSED) request(location.pathname, {}, { quiet: true });
  source.close();
  retryAfter(RETRY_MS);
}

let turnShown = view.dataset.turn;
view.addEventListener("redrawn", () => {
  if (view.dataset.turn === turnShown) return;
  turnShown = view.dataset.turn;
  if (Object.keys(chosen).length) choose({}); // a phone follows the game again each turn
});

addEventListener("click", ({ target }) => {
  const { showSeat, showConsole } = target.closest("[data-show-seat], [data-show-console]")?.dataset ?? {};
  if (showSeat) choose({ seat: showSeat });
  if (showConsole) turnTo(showConsole);
});

document.addEventListener("visibilitychange", connect);
addEventListener("pageshow", ({ persisted }) => persisted && connect());
addEventListener("pagehide", disconnect);
addEventListener("online", connect);

connect();
keepAwake();
if (view.matches(".screen")) (offerSpeech(view), showMoments(view));
else (offerAlerts(view), offerSwipes(view, turnTo));
landDice(view);
