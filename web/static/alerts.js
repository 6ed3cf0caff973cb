// A buzz or a chime when this phone has a new question, or one of its seats gets the turn.

const BUZZ_MS = [60, 50, 60];
const NOTES_HZ = [660, 880];
const DEFAULTS = { buzz: true, chime: false };

let audio;

const wanted = (name) => JSON.parse(localStorage[name] ?? DEFAULTS[name]);

const ALERTS = {
  buzz() {
    if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(BUZZ_MS);
  },
  chime() {
    if (!audio) return;
    NOTES_HZ.forEach((frequency, index) => {
      const start = audio.currentTime + index * 0.12;
      const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
      volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.5);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.5);
    });
  },
};

/** Browsers let a page make sound only once it has been tapped. */
function unlockSound() {
  if (wanted("chime")) (audio ??= new AudioContext()).resume();
}

function showSwitches() {
  for (const button of document.querySelectorAll("[data-alert-switch]")) {
    const name = button.dataset.alertSwitch;
    button.ariaPressed = wanted(name);
    button.hidden = name === "buzz" && !navigator.vibrate;
  }
}

export function offerAlerts(view) {
  const calls = () => [...view.dataset.calls.split(" "), ...Array.from(view.querySelectorAll(".card--ask"), ({ id }) => id)];
  let known = calls();
  view.addEventListener("redrawn", () => {
    const now = calls();
    if (now.some((call) => call && !known.includes(call))) Object.keys(ALERTS).filter(wanted).forEach((name) => ALERTS[name]());
    known = now;
  });
  addEventListener("redrawn", showSwitches);
  addEventListener("click", ({ target }) => {
    const name = target.closest("[data-alert-switch]")?.dataset.alertSwitch;
    if (name) localStorage[name] = !wanted(name);
    unlockSound();
    if (name && wanted(name)) ALERTS[name]();
    showSwitches();
  });
}
