// Shows what is wrong beside the field that it is about, until that field is changed.

const shown = new Map();
const said = JSON.parse(document.body.dataset.problems);

/** Each problem is `{field, text}`. One that names no field of the form goes above its last button. */
export function showProblems(form, problems) {
  mark(form, problems.map(({ field, text }) => ({ control: controlFor(form, field), text })));
  reveal(form);
}

function mark(form, problems) {
  for (const old of form.querySelectorAll(".problem")) old.remove();
  for (const control of form.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
  if (problems.length) shown.set(form, problems);
  else shown.delete(form);
  problems.forEach(({ control, text }, index) => {
    const id = `problem-${[...document.forms].indexOf(form)}-${index}`;
    const note = Object.assign(document.createElement("p"), { id, className: "problem", role: "alert", textContent: text });
    place(note, form, control?.isConnected ? control : null);
    control?.setAttribute("aria-invalid", "true");
    control?.setAttribute("aria-describedby", id);
  });
}

function place(note, form, control) {
  if (!control) {
    const last = [...form.children].reverse().find((child) => child.matches("button") || child.querySelector("button"));
    return last && last !== form.firstElementChild ? last.before(note) : form.append(note);
  }
  let anchor = control.closest("label") ?? control;
  while (anchor.parentElement !== form && runsAcross(anchor.parentElement)) anchor = anchor.parentElement;
  while (anchor.nextElementSibling?.matches(".problem")) anchor = anchor.nextElementSibling;
  anchor.after(note);
}

function runsAcross(element) {
  const { display, flexDirection, gridTemplateColumns } = getComputedStyle(element);
  return display.endsWith("flex") ? flexDirection === "row" : gridTemplateColumns.includes(" ");
}

function reveal(form) {
  const first = form.querySelector(".problem");
  for (let part = first?.closest("details"); part; part = part.parentElement.closest("details")) part.open = true;
  first?.scrollIntoView({ block: "center" });
}

/** The table's path may hold more steps than the control's name: `define.card.cost` is `card.cost`. */
function controlFor(form, field) {
  const path = field.split(".");
  const matches = [...form.elements].filter(({ name }) => name && isWithin(name.replace(/\[\]$/, "").split("."), path));
  const longest = Math.max(...matches.map(({ name }) => name.length));
  const best = matches.filter(({ name }) => name.length === longest);
  const filled = best.filter((control) => control.value.trim() && !control.matches("[type=checkbox]:not(:checked), [type=radio]:not(:checked)"));
  const last = path[path.length - 1];
  return filled[last] ?? best[0] ?? [...form.elements].find(({ name }) => name?.startsWith(`${last}.`));
}

function isWithin(steps, path) {
  let from = 0;
  return steps.every((step) => (from = path.indexOf(step, from) + 1) > 0);
}

function complaint({ validity, min, max }) {
  if (validity.valueMissing) return said.missing;
  if (validity.rangeUnderflow) return said.least.replace("%", min);
  if (validity.rangeOverflow) return said.most.replace("%", max);
  return validity.badInput || validity.stepMismatch ? said.whole : said.other;
}

// The browser's own bubbles vanish, and speak the browser's language rather than the page's.
addEventListener("invalid", (event) => {
  event.preventDefault();
  const { form } = event.target;
  const controls = new Map([...form.querySelectorAll("input:invalid, select:invalid, textarea:invalid")].map((control) => [control.name, control]));
  mark(form, [...controls.values()].map((control) => ({ control, text: complaint(control) })));
  reveal(form);
}, true);

addEventListener("input", ({ target: { form, name } }) => {
  if (shown.has(form)) mark(form, shown.get(form).filter(({ control }) => control?.name !== name));
});

addEventListener("redrawn", () => {
  for (const [form, problems] of [...shown]) mark(form, form.isConnected ? problems : []);
});
