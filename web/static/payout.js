// Rewards travel from whatever paid them to their counters. The figures are right before they set off.

const DICE_LAND_MS = 200;
const FLIGHT_MS = 560;
const APART_MS = 50;
const MOST_APART = 3;
const AFTER_TAP_MS = 1500;

const view = document.getElementById("view");
const still = matchMedia("(prefers-reduced-motion: reduce)");
let shown = gains();
let tapped;

/** Each amount of each turn's total, by whose it is and what of. */
function gains() {
  const amounts = Array.from(view.querySelectorAll("[data-purse] [data-gain]"));
  const key = (amount) => [amount.closest("[data-purse]").id, amount.closest("[data-occasion]")?.dataset.occasion, amount.dataset.gain].join();
  return new Map(amounts.map((amount) => [key(amount), { amount, size: Number(amount.textContent.match(/\+\s*(\d+)/)?.[1] ?? 0) }]));
}

function centre(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

/** Each token that flies, and where from. Without sectors, that is what was just tapped, or else what pays. */
function flights(purse, amount, counter) {
  const name = amount.dataset.gain;
  const { paid = "", side } = purse.querySelector("#console, .lane .console")?.dataset ?? {};
  const lit = paid.split(" ").map((number) => purse.querySelector(`[data-number="${number}"] .box--${side} > .fx--${name}`));
  const tokens = (lit.some(Boolean) ? lit : [amount.querySelector(".token")]).filter(Boolean);
  if (tokens.length) return tokens.map((token) => [token, centre(token)]);
  const fresh = tapped && performance.now() - tapped.timeStamp < AFTER_TAP_MS;
  return [[counter.querySelector(".icon"), fresh ? tapped : centre(view.querySelector(`[data-pays~="${name}"]`) ?? amount)]];
}

function fly(token, from, counter, delay) {
  const [to, { width, height }] = [centre(counter), token.getBoundingClientRect()];
  const { color, fill, fillOpacity, fontSize } = getComputedStyle(token);
  const copy = token.cloneNode(true);
  copy.classList.add("flying");
  copy.setAttribute("aria-hidden", "true");
  Object.assign(copy.style, { left: `${from.x - width / 2}px`, top: `${from.y - height / 2}px`, color, fill, fillOpacity, fontSize, opacity: 0 });
  document.body.append(copy);
  const path = [
    { transform: "none", opacity: 1 },
    { transform: "scale(1.8)", opacity: 1, offset: 0.25 },
    { opacity: 1, offset: 0.85 },
    { transform: `translate(${to.x - from.x}px, ${to.y - from.y}px)`, opacity: 0 },
  ];
  copy.animate(path, { duration: FLIGHT_MS, delay, easing: "ease-in-out" }).onfinish = () => copy.remove();
  counter.animate({ transform: ["none", "scale(1.25)", "none"] }, { duration: 200, delay: delay + FLIGHT_MS - 160 });
}

addEventListener("pointerup", (event) => (tapped = event));
view.addEventListener("redrawn", () => {
  const before = shown;
  shown = gains();
  for (const [key, { amount, size }] of shown) {
    if (still.matches || size <= (before.get(key)?.size ?? 0)) continue;
    const purse = amount.closest("[data-purse]");
    const counter = purse.querySelector(`[data-counter="${amount.dataset.gain}"]`);
    if (!counter) continue;
    flights(purse, amount, counter).forEach(([token, from], index) => fly(token, from, counter, DICE_LAND_MS + Math.min(index, MOST_APART) * APART_MS));
  }
});
