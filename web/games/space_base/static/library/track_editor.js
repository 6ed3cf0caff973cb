// <track-editor>: a track, typed space by space. A form may hold one for each number of players.

import { Draft } from "./drafts.js";
import { button } from "./elements.js";

const LEVELS = 4; // blank, L1, L2, L3
const MOST_SPACES = 120;

class TrackEditor extends HTMLElement {
  connectedCallback() {
    if (this.field) return;
    this.field = this.querySelector("input");
    this.draft = new Draft(this.field.form, this.field.name, JSON.parse(this.dataset.start));
    this.track = this.draft.load();
    this.addEventListener("click", ({ target }) => this.press(target.closest("button")?.dataset ?? {}));
    this.draw();
  }

  press({ addSpace, dropSpace, space, atEnd }) {
    const { spaces } = this.track;
    if (addSpace && spaces.length < MOST_SPACES) spaces.push(Number(addSpace));
    else if (dropSpace !== undefined) spaces.pop();
    else if (space) spaces[space - 1] = (spaces[space - 1] + 1) % LEVELS;
    else if (atEnd) this.track.at_end = atEnd;
    else return;
    this.draw();
    if (space) this.querySelector(`[data-space="${space}"]`).focus();
  }

  draw() {
    const { field, track } = this;
    const spaces = track.spaces.map((level, index) => {
      const text = level ? this.querySelector(`[data-add-space="${level}"]`).textContent : "";
      return button({ "data-space": index + 1, "aria-label": `${this.dataset.label} ${index + 1} ${text}` }, text);
    });
    this.querySelector(".track-spaces").replaceChildren(...spaces);
    for (const end of this.querySelectorAll("[data-at-end]")) end.setAttribute("aria-pressed", end.dataset.atEnd === track.at_end);
    this.draft.keep(track);
    field.value = JSON.stringify(track);
    field.disabled = !(spaces.length && this.draft.differs(track));
    field.form.querySelector("[data-save]").disabled = !field.form.querySelector("track-editor input:enabled");
    const band = this.closest("[data-band-panel]")?.dataset.bandPanel;
    field.form.querySelector(`[data-band="${band}"]`)?.classList.toggle("unsaved", !field.disabled);
  }
}

addEventListener("click", ({ target }) => {
  const tab = target.closest("[data-band]");
  if (!tab) return;
  for (const each of tab.form.querySelectorAll("[data-band]")) each.setAttribute("aria-pressed", each === tab);
  for (const panel of tab.form.querySelectorAll("[data-band-panel]")) panel.hidden = panel.dataset.bandPanel !== tab.dataset.band;
});

customElements.define("track-editor", TrackEditor);
