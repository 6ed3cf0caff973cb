// What happens once: dice land, and a `[data-event]` has the table screen to itself for a few seconds, or until the next dice.

const SHOWN_MS = 5000;
const LANDING = { transform: ["translateY(-45%) rotate(-160deg) scale(1.3)", "translateY(6%) rotate(12deg)", "none"] };

const dice = () => new Map(Array.from(document.querySelectorAll("#rolled > .face"), (die) => [die.dataset.arguments, die]));

export function landDice(view) {
  let lying = dice();
  view.addEventListener("redrawn", () => {
    const before = lying;
    lying = dice();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const landed = [...lying].filter(([key]) => !before.has(key));
    landed.forEach(([, die], index) => die.animate(LANDING, { duration: 300 + 40 * index, easing: "ease-out" }));
  });
}

export function showMoments(view) {
  let current, lying;
  const update = () => {
    const moment = view.querySelector("[data-event]");
    const id = moment && `${document.body.dataset.game}:${moment.dataset.event}`;
    if (id && id !== sessionStorage.moment) {
      current = sessionStorage.moment = id;
      lying = dice();
      setTimeout(() => current === id && end(), SHOWN_MS);
    }
    if (current && [...dice().keys()].some((key) => !lying.has(key))) current = null;
    if (moment) moment.hidden = id !== current;
  };
  const end = () => ((current = null), update());
  view.addEventListener("redrawn", update);
  addEventListener("pointerdown", end);
  update();
}
