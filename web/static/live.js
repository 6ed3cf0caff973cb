// Keeps the phone or the table screen current, through sleep, reloads and lost Wi-Fi.

import { keepAwake } from "./awake.js";
import { redraw } from "./redraw.js";
import { request } from "./requests.js";
import { followGame } from "./sheets.js";
import { offerSpeech } from "./speech.js";

const SILENCE_MS = 12000; // a stream can die without a word, so heartbeats are counted
const RETRY_MS = 1000;
const OFFLINE_SHOWN_AFTER_MS = 1500;

const { game, stream } = document.body.dataset;
const [view, away, offline] = ["view", "away", "offline"].map((id) => document.getElementById(id));
const seenKey = `seen:${game}`;

let source, retryTimer, offlineTimer, chosenSeat;
let lookedAway = true;

const HANDLERS = {
  view(html) {
    redraw(view, html);
    followGame();
  },
  away(html) {
    away.innerHTML = html;
    away.hidden = false;
  },
  strip(json) {
    const pixel = (colour) => Object.assign(document.createElement("i"), { style: `background: ${colour}` });
    document.getElementById("strip").replaceChildren(...JSON.parse(json).map(pixel));
  },
  reload: () => (disconnect(), location.reload()),
  beat() {},
};

function connect() {
  disconnect();
  if (document.hidden) return;
  const query = new URLSearchParams({ game });
  if (chosenSeat) query.set("seat", chosenSeat);
  if (lookedAway && localStorage[seenKey]) query.set("since", localStorage[seenKey]);
  source = new EventSource(`${stream}?${query}`);
  for (const [name, handle] of Object.entries(HANDLERS)) {
    source.addEventListener(name, ({ data }) => (heard(), handle(data)));
  }
  source.onerror = lost;
  retryAfter(SILENCE_MS);
}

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
  lookedAway = false;
  retryAfter(SILENCE_MS);
}

function lost({ now }) {
  const first = !offlineTimer;
  offlineTimer ??= setTimeout(() => ((offline.hidden = false), (lookedAway = true)), OFFLINE_SHOWN_AFTER_MS);
  if (first || now) return connect();
  // A stream never says why it was refused. If the code has been replaced, this goes to the first page.
  if (source.readyState === EventSource.CLOSED) request(location.pathname, {}, { quiet: true });
  source.close();
  retryAfter(RETRY_MS);
}

let turnShown = view.dataset.turn;
view.addEventListener("redrawn", () => {
  localStorage[seenKey] = view.dataset.entry;
  if (view.dataset.turn === turnShown) return;
  turnShown = view.dataset.turn;
  if (away) away.hidden = true;
  if (chosenSeat) {
    chosenSeat = null; // a shared phone follows the game again each turn
    connect();
  }
});

addEventListener("click", ({ target }) => {
  const button = target.closest("[data-show-seat]");
  if (!button) return;
  chosenSeat = button.dataset.showSeat;
  connect();
});

document.addEventListener("visibilitychange", () => ((lookedAway = true), connect()));
addEventListener("pageshow", ({ persisted }) => persisted && connect());
addEventListener("pagehide", disconnect);
addEventListener("online", connect);

connect();
keepAwake();
offerSpeech(view);
