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
      if (localStorage.speak === "true") unlocked = speak(button.ariaLabel);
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

/** A voice that is not on the device would send the text over the internet. */
function localVoice() {
  return speechSynthesis.getVoices().find((voice) => voice.localService && voice.lang.startsWith(document.documentElement.lang));
}

function speak(text) {
  const voice = localVoice();
  if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
  return Boolean(voice);
}
