// A sideways swipe across a `[data-swipe]` asks for the one before or after it.

const LEAST_PX = 48;
const SLIDE = { duration: 180, easing: "ease-out" };

export function offerSwipes(view, show) {
  const deck = () => view.querySelector("[data-swipe]");
  let start, direction;
  let swiped = false;
  let shown = deck()?.dataset.swipe;

  view.addEventListener("pointerdown", (event) => {
    start = event.target.closest("[data-swipe]") && event;
  });
  view.addEventListener("pointerup", ({ clientX, clientY }) => {
    const [across, down] = start ? [clientX - start.clientX, clientY - start.clientY] : [0, 0];
    swiped = Math.abs(across) > Math.max(LEAST_PX, Math.abs(down));
    if (!swiped) return;
    direction = -Math.sign(across);
    show(Number(shown) + direction);
  });
  addEventListener("tap", (event) => swiped && event.preventDefault());
  addEventListener("pointerdown", () => (swiped = false), true);

  view.addEventListener("redrawn", () => {
    const before = shown;
    shown = deck()?.dataset.swipe;
    if (shown === before || !direction || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    deck()?.animate({ transform: [`translateX(${direction * 30}%)`, "none"], opacity: [0, 1] }, SLIDE);
    direction = 0;
  });
}
