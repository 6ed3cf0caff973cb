// Sends the back camera's pictures to the table: all of them while anything moves, and few while nothing does.

import { keepAwake } from "/static/awake.js";
import { chooseNextLens, lenses, openLens } from "./lenses.js";
import { MotionCheck } from "./motion.js";

const FRAME_MS = 1000 / 20;
const SETTLING_MS = 700; // the reader wants several real pictures of dice at rest
const HEARTBEAT_MS = 1000;
const REFRESH_MS = 15_000; // for a change too slight for the motion check
const RETRY_MS = 1000;
const TIMEOUT_MS = 4000;
const BEST_QUALITY = 0.8;

const IDS = ["state", "picture", "advice", "start", "stop", "lens"];
const [state, video, advice, startButton, stopButton, lensButton] = IDS.map((id) => document.getElementById(id));
const words = JSON.parse(state.dataset.words);
const longestSide = Number(video.dataset.longestSide);
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** From one tap on Start until the phone is stopped, or the table refuses it for good. */
class Broadcast {
  constructor() {
    this.sender = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.canvas = document.createElement("canvas");
    this.motion = new MotionCheck();
    this.quality = BEST_QUALITY;
    this.accepted = false;
    this.movedAt = this.pictureAt = this.heardAt = -Infinity;
  }

  async run() {
    showControls(true);
    show("starting");
    while (!this.ended) {
      const began = performance.now();
      const trouble = await this.step(began);
      if (trouble && !this.ended) show(trouble);
      await pause(trouble ? RETRY_MS : began + FRAME_MS - performance.now());
    }
    this.release();
  }

  end(reason, text) {
    this.ended = true;
    showControls(false);
    show(reason, text);
  }

  /** Resolves to what is wrong, if anything. */
  async step(now) {
    if (!(await this.hasCamera())) return "paused";
    this.capture();
    if (this.motion.moved(this.canvas)) this.movedAt = now;
    const still = now - this.movedAt > SETTLING_MS;
    const withPicture = !still || now - this.pictureAt > REFRESH_MS;
    if (withPicture || !this.saidStill || now - this.heardAt > HEARTBEAT_MS) return this.send(now, still, withPicture);
  }

  async hasCamera() {
    if (document.hidden) return false;
    try {
      if (this.track?.readyState !== "live") {
        this.track = await openLens();
        video.srcObject = new MediaStream([this.track]);
        lensButton.hidden = (await lenses()).length < 2 || Boolean(this.ended);
      }
      if (video.paused) await video.play();
    } catch (error) {
      if (error.name === "NotAllowedError") this.end("denied");
      if (error.name === "NotFoundError" || !navigator.mediaDevices) this.end("missing");
      return false;
    }
    return !this.track.muted && video.videoWidth > 0;
  }

  release() {
    this.track?.stop();
  }

  capture() {
    const scale = Math.min(1, longestSide / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.canvas.getContext("2d", { alpha: false }).drawImage(video, 0, 0, width, height);
  }

  async send(now, still, withPicture) {
    const body = withPicture ? jpegOf(this.canvas, this.quality) : null;
    const query = `?sender=${this.sender}${still ? "&still" : ""}${this.accepted ? "" : "&take_over"}`;
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
    const response = await fetch(query, { method: "POST", body, signal: timeout.signal }).catch(() => null);
    clearTimeout(timer);
    if (this.ended) return;
    if (response?.ok) {
      Object.assign(this, { accepted: true, heardAt: now, saidStill: still }, withPicture && { pictureAt: now });
      return show("sending");
    }
    this.pictureAt = -Infinity;
    if (!response || response.status >= 500) return "offline";
    if (response.status === 413) this.quality *= 0.8;
    else if (![428, 429].includes(response.status)) this.end("refused", (await response.json()).error);
  }
}

/** Not toBlob, which Chrome puts off until the page is idle. */
function jpegOf(canvas, quality) {
  const text = atob(canvas.toDataURL("image/jpeg", quality).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

function show(name, text = words[name]) {
  if (state.dataset.state === name) return;
  Object.assign(state, { textContent: text }).dataset.state = name;
}

function showControls(running) {
  startButton.hidden = advice.hidden = running;
  stopButton.hidden = video.hidden = !running;
  lensButton.hidden = true;
}

let broadcast;
keepAwake();
startButton.addEventListener("click", () => (broadcast = new Broadcast()).run());
stopButton.addEventListener("click", () => broadcast.end("stopped"));
lensButton.addEventListener("click", () => chooseNextLens(broadcast.track).then(() => broadcast.release()));
