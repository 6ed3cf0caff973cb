// Holding an icon, a card or a sector explains it, until the next touch.

const HOLD_MS = 450;
const STRAY_PX = 10;

let timer, start, bubble;
let held = false;

function subject(elements) {
  const find = (selector) => elements.map((element) => element.closest(selector)).find(Boolean);
  const [named, card, sector, icon] = ["[data-explain]", "[data-card]", "[data-owner] > [data-number]", ".fx, .token"].map(find);
  if (named) {
    const icons = named.dataset.explain || Array.from(named.querySelectorAll("[data-explain]"), ({ dataset }) => dataset.explain).join(" ");
    return icons && { icons };
  }
  if (card) return { card: card.dataset.card };
  if (sector) return { owner: sector.parentElement.dataset.owner, sector: sector.dataset.number };
  return icon && { icon: icon.className.match(/fx--([\w-]+)/)?.[1] };
}

async function explain(asked, press) {
  held = true;
  const response = await fetch(`/sheets/explain?${new URLSearchParams(asked)}`).catch(() => null);
  const html = response?.ok && (await response.text());
  if (!html || press !== start) return;
  bubble = Object.assign(document.createElement("div"), { className: "explanation", innerHTML: html });
  bubble.setAttribute("role", "status");
  const y = press.clientY;
  Object.assign(bubble.style, y > innerHeight / 2 ? { bottom: `${innerHeight - y + 36}px` } : { top: `${y + 36}px` });
  (document.querySelector("dialog[open]") ?? document.body).append(bubble);
}

/** On the table screen a player's button covers their console, so what lies under it counts too. */
const touched = ({ target, clientX, clientY }) => (target.matches(".lane__play") ? document.elementsFromPoint(clientX, clientY) : [target]);

addEventListener("pointerdown", (event) => {
  bubble?.remove();
  held = false;
  start = event;
  const asked = subject(touched(event));
  if (asked) timer = setTimeout(explain, HOLD_MS, asked, event);
});
addEventListener("pointermove", ({ clientX, clientY }) => {
  if (start && Math.hypot(clientX - start.clientX, clientY - start.clientY) > STRAY_PX) clearTimeout(timer);
});
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => clearTimeout(timer));
addEventListener("contextmenu", (event) => subject([event.target]) && event.preventDefault());
addEventListener("tap", (event) => held && event.preventDefault());
addEventListener("keydown", () => ((held = false), bubble?.remove()));
