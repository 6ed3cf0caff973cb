// Rewards travel from the sectors that paid them to their counters. The figures are right before they set off.

const DICE_LAND_MS = 200;
const FLIGHT_MS = 560;
const APART_MS = 50;
const MOST_APART = 3;

const still = matchMedia("(prefers-reduced-motion: reduce)");
let shown = gains();

/** Each amount of each turn's total, by whose it is and what it says. */
function gains() {
  const amounts = Array.from(document.querySelectorAll("#view [data-purse] [data-gain]"));
  const key = (amount) => [amount.closest("[data-purse]").id, amount.closest("[data-occasion]").dataset.occasion, amount.textContent].join();
  return new Map(amounts.map((amount) => [key(amount), amount]));
}

function sources(purse, amount) {
  const { paid = "", side } = purse.querySelector("#console, .lane .console")?.dataset ?? {};
  const tokens = paid.split(" ").map((number) => purse.querySelector(`[data-number="${number}"] .box--${side} > .fx--${amount.dataset.gain}`));
  return tokens.some(Boolean) ? tokens.filter(Boolean) : [amount.querySelector(".token")];
}

function fly(token, counter, delay) {
  const [from, to] = [token, counter].map((element) => element.getBoundingClientRect());
  const copy = token.cloneNode(true);
  copy.classList.add("flying");
  copy.setAttribute("aria-hidden", "true");
  Object.assign(copy.style, { left: `${from.left}px`, top: `${from.top}px`, fontSize: getComputedStyle(token).fontSize, opacity: 0 });
  document.body.append(copy);
  const [x, y] = [to.left + (to.width - from.width) / 2 - from.left, to.top + (to.height - from.height) / 2 - from.top];
  const path = [
    { transform: "none", opacity: 1 },
    { transform: "scale(1.8)", opacity: 1, offset: 0.25 },
    { opacity: 1, offset: 0.85 },
    { transform: `translate(${x}px, ${y}px)`, opacity: 0 },
  ];
  copy.animate(path, { duration: FLIGHT_MS, delay, easing: "ease-in-out" }).onfinish = () => copy.remove();
  counter.animate({ transform: ["none", "scale(1.25)", "none"] }, { duration: 200, delay: delay + FLIGHT_MS - 160 });
}

document.getElementById("view")?.addEventListener("redrawn", () => {
  const before = shown;
  shown = gains();
  for (const [key, amount] of shown) {
    if (still.matches || before.has(key)) continue;
    const purse = amount.closest("[data-purse]");
    const counter = purse.querySelector(`[data-counter="${amount.dataset.gain}"]`);
    if (!counter || !amount.textContent.startsWith("+")) continue;
    sources(purse, amount).forEach((token, index) => fly(token, counter, DICE_LAND_MS + Math.min(index, MOST_APART) * APART_MS));
  }
});
