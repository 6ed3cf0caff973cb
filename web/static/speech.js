// Reads out the text of each element with data-say when it changes.

export function offerSpeech(view) {
  const button = view.querySelector("[data-speak]");
  if (!button) return;
  if (!window.speechSynthesis) return (button.hidden = true);

  // After each load, browsers drop speech until one call has been made inside a tap.
  let unlocked = false;
  const speaking = () => unlocked && localStorage.speak === "true" && Boolean(localVoice());
  const showState = () => {
    button.disabled = !localVoice();
    button.setAttribute("aria-pressed", speaking());
  };
  showState(); // which also starts the voices loading
  speechSynthesis.addEventListener?.("voiceschanged", showState);

  addEventListener("click", ({ target }) => {
    if (button.contains(target)) {
      localStorage.speak = !speaking();
      if (localStorage.speak === "true") unlocked = speak(button.getAttribute("aria-label"));
      else speechSynthesis.cancel();
    } else if (!unlocked && localStorage.speak === "true") unlocked = speak("");
    showState();
  }, true);

  let said = callOuts(view);
  view.addEventListener("redrawn", () => {
    const now = callOuts(view);
    if (speaking()) for (const [key, text] of now) if (!said.has(key)) speak(text);
    said = now;
    showState();
  });
}

/** The same words are said again when their `data-occasion` changes. */
function callOuts(view) {
  const all = Array.from(view.querySelectorAll("[data-say]"), ({ dataset }) => dataset).filter(({ say }) => say);
  return new Map(all.map(({ say, occasion }) => [`${occasion}:${say}`, say]));
}

// Apple lists its joke and robot voices first, and marks every voice as the default. Their ids are never translated.
const NOVELTY = /eloquence|speech\.synthesis\.voice\.(Albert|BadNews|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Fred|GoodNews|Hysterical|Junior|Kathy|Organ|Princess|Ralph|Trinoids|Whisper|Zarvox)/;
// Chrome on a Mac gives only names.
const NOVELTY_NAME = /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Jester|Junior|Kathy|Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;

/** A voice that is not on the device would send the text over the internet. */
function localVoice() {
  const merit = (voice) =>
    4 * !(NOVELTY.test(voice.voiceURI) || NOVELTY_NAME.test(voice.name)) + 2 * Boolean(voice.default) + (voice.lang === navigator.language);
  const usable = speechSynthesis.getVoices().filter((voice) => voice.localService && voice.lang.startsWith(document.documentElement.lang));
  return usable.sort((one, other) => merit(other) - merit(one))[0];
}

function speak(text) {
  const voice = localVoice();
  if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
  return Boolean(voice);
}
