// Shows one of a seat's questions at a time, and makes the keypad answer the one that is shown.
//
// A `[data-queue]` holds the questions, the most urgent first, and a `[data-next]` button. A question may
// hold hidden `[data-key]` buttons, and each key of the `[data-keypad]` then does what its namesake does.
// A `[data-every-key=NAME]` stands for them all, each with its own number as the sheet's argument NAME.

const ACTION = ["command", "sheet", "arguments"];
const chosen = new WeakMap();

const questionsIn = (queue) => [...queue.querySelectorAll(":scope > section")];

function arrange(queue) {
  const questions = questionsIn(queue);
  const ids = questions.map(({ id }) => id);
  const { id, among = [] } = chosen.get(queue) ?? {};
  const isNews = ids.some((each) => !among.includes(each));
  const shown = isNews ? 0 : Math.max(0, ids.indexOf(id));
  chosen.set(queue, { id: ids[shown], among: ids });
  questions.forEach((question, index) => (question.hidden = index !== shown));

  const next = queue.querySelector("[data-next]");
  next.hidden = questions.length < 2;
  queue.classList.toggle("queue--several", !next.hidden);
  queue.querySelector("[data-idle]")?.toggleAttribute("hidden", questions.length > 0);
  next.firstElementChild.textContent = next.dataset.next.replace("%1", shown + 1).replace("%2", questions.length);

  const seat = queue.closest("[data-seat]");
  const keypad = seat.querySelector("[data-keypad]");
  if (keypad) assignKeys(keypad, questions[shown]?.querySelector("[data-keys]"), seat.querySelector("[data-usual-keys]"));
}

/** Keys that are `data-optional` leave the rest of the keypad as it usually is. */
function assignKeys(keypad, asked, usual) {
  keypad.dataset.keypad = (asked ?? usual)?.dataset.keys ?? "";
  for (const key of keypad.querySelectorAll("[data-number]")) {
    const { number } = key.dataset;
    const answer = actionOf(asked, number);
    const action = answer ?? actionOf(usual, number);
    for (const name of ACTION) {
      if (action[name]) key.dataset[name] = action[name];
      else delete key.dataset[name];
    }
    key.classList.toggle("answers", Boolean(answer));
    key.disabled = Boolean(asked) && !answer && !("optional" in asked.dataset);
    key.ariaPressed = answer?.pressed ?? null;
  }
}

function actionOf(keys, number) {
  const model = keys?.querySelector(`[data-key="${number}"], [data-every-key]`);
  if (!model) return null;
  const action = { ...model.dataset, pressed: model.ariaPressed };
  if (action.everyKey) action.arguments = JSON.stringify({ ...JSON.parse(action.arguments), [action.everyKey]: Number(number) });
  return action;
}

function arrangeAll() {
  document.querySelectorAll("[data-queue]").forEach(arrange);
  fit();
}

/** A `[data-fit]` that overflows, or cuts its instructions short, is asked to tighten. It may still cut them. */
function fit() {
  const overflows = (element) => element && element.scrollHeight > element.clientHeight + 2;
  for (const page of document.querySelectorAll("#view [data-fit]")) {
    page.dataset.fit = "";
    if (overflows(page) || overflows(page.querySelector(".moves ul"))) page.dataset.fit = "tight";
  }
  for (const { parentElement: moves } of document.querySelectorAll(".moves > .moves__all")) {
    const list = moves.querySelector("ul");
    moves.classList.toggle("moves--clipped", overflows(list));
  }
}

addEventListener("click", ({ target }) => {
  const queue = target.closest("[data-next]")?.closest("[data-queue]");
  if (!queue) return;
  const { id, among } = chosen.get(queue);
  chosen.set(queue, { id: among[(among.indexOf(id) + 1) % among.length], among });
  arrangeAll();
});
addEventListener("resize", fit);
addEventListener("redrawn", arrangeAll);
document.fonts.ready.then(fit);
arrangeAll();
