// Gives each `[data-event]` of the table screen a few seconds over everything else, once.

const SHOWN_MS = 5000;

export function showMoments(view) {
  let current;
  const update = () => {
    const moment = view.querySelector("[data-event]");
    const id = moment && `${document.body.dataset.game}:${moment.dataset.event}`;
    if (id && id !== sessionStorage.moment) {
      current = sessionStorage.moment = id;
      setTimeout(() => current === id && end(), SHOWN_MS);
    }
    if (moment) moment.hidden = id !== current;
  };
  const end = () => ((current = null), update());
  view.addEventListener("redrawn", update);
  addEventListener("pointerdown", end);
  update();
}
