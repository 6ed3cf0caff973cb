// Reads out the text of each element with data-say when it changes.

export function offerSpeech(view) {
  const button = view.querySelector("[data-speak]");
  if (!button) return;
  if (!window.speechSynthesis) return (button.hidden = true);
  speechSynthesis.getVoices(); // some browsers start loading them only when first asked

  let said = new Set(callOuts(view));
  const wanted = () => localStorage.speak === "true";
  button.setAttribute("aria-pressed", wanted());
  button.addEventListener("click", () => {
    localStorage.speak = !wanted();
    button.setAttribute("aria-pressed", wanted());
    if (wanted()) speak(button.ariaLabel);
    else speechSynthesis.cancel();
  });
  view.addEventListener("redrawn", () => {
    const now = callOuts(view);
    if (wanted()) now.filter((text) => !said.has(text)).forEach(speak);
    said = new Set(now);
  });
}

function callOuts(view) {
  return Array.from(view.querySelectorAll("[data-say]"), (element) => element.dataset.say).filter(Boolean);
}

function speak(text) {
  const { lang } = document.documentElement;
  // A voice that is not on the device would send the text over the internet.
  const voice = speechSynthesis.getVoices().find((each) => each.localService && each.lang.startsWith(lang));
  if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang }));
}
