// The card editor and the track editor. Each is an ordinary form, on a page or in a sheet.

const LEVELS = 4; // blank, L1, L2, L3

/** Name every effect's fields, and switch off whatever this kind of card cannot have. */
function tidyCard(form) {
  const kind = form.elements["card.kind"].value ?? "";
  for (const group of form.querySelectorAll("[data-kinds]")) {
    group.hidden = group.disabled = !group.dataset.kinds.split(" ").includes(kind);
  }
  for (const part of form.querySelectorAll("[data-part]")) {
    const effects = part.querySelectorAll(".effects > .effect");
    effects.forEach((effect, index) => {
      for (const field of effect.querySelectorAll("[data-field]")) {
        field.name = `${part.dataset.path}.${index}.${field.dataset.field}`;
      }
    });
    const terms = part.querySelector("[data-terms]");
    if (terms) terms.hidden = terms.disabled = !effects.length;
  }
}

/** The form has one palette, which moves to whichever part is being added to. */
function showPalette(form, opener) {
  const palette = form.querySelector(".palette");
  for (const each of form.querySelectorAll("[data-pick-effect]")) each.setAttribute("aria-expanded", each === opener);
  palette.hidden = !opener;
  if (!opener) return;
  const part = opener.closest("[data-part]");
  const ongoing = part.querySelector("[value=ongoing]");
  const wanted = [part.dataset.part, ongoing && "ongoing"];
  for (const choice of palette.children) {
    choice.hidden = !choice.dataset.parts.split(" ").some((name) => name && wanted.includes(name));
  }
  part.querySelector(".effects").after(palette);
}

function addEffect(choice, form) {
  const part = choice.closest("[data-part]");
  const effect = choice.querySelector("template").content.firstElementChild.cloneNode(true);
  part.querySelector(".effects").append(effect);
  showPalette(form, null);
  const first = effect.querySelector("[type=number], button");
  first.focus();
  first.select?.();
}

function setLevel(space, level) {
  const row = space.parentElement;
  space.dataset.level = level;
  space.textContent = level ? `L${level}` : "";
  space.ariaLabel = `${row.dataset.label} ${[...row.children].indexOf(space) + 1} ${space.textContent}`;
}

function addSpace(key, form) {
  const space = Object.assign(document.createElement("button"), { type: "button" });
  form.querySelector(".spaces").append(space);
  setLevel(space, Number(key.dataset.addSpace));
}

function tidyTrack(form) {
  const levels = Array.from(form.querySelectorAll("[data-level]"), (space) => Number(space.dataset.level));
  form.elements["track.spaces"].value = JSON.stringify(levels);
  form.querySelector("[data-save]").disabled = !levels.length;
}

function tidyAll() {
  document.querySelectorAll("[data-card-editor]").forEach(tidyCard);
  document.querySelectorAll("[data-track-editor]").forEach(tidyTrack);
}

const ON_CLICK = {
  "[data-pick-effect]": (button, form) => showPalette(form, button.getAttribute("aria-expanded") === "true" ? null : button),
  "[data-parts]": addEffect,
  "[data-drop-effect]": (button) => button.closest(".effect").remove(),
  "[data-add-space]": addSpace,
  "[data-drop-space]": (_button, form) => form.querySelector(".spaces").lastElementChild?.remove(),
  "[data-level]": (space) => setLevel(space, (Number(space.dataset.level) + 1) % LEVELS),
};

addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const selector = Object.keys(ON_CLICK).find((candidate) => button?.matches(candidate));
  if (!selector) return;
  ON_CLICK[selector](button, button.form);
  tidyAll();
});
addEventListener("change", tidyAll);
addEventListener("redrawn", tidyAll);
tidyAll();
