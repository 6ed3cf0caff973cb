// <card-editor>: a card, filled in by taps. It keeps its form's hidden `card` field up to date.

import { cardFace } from "./card_face.js";
import { askDice, numberKeys, sideKeys } from "./card_keys.js";
import { Draft } from "./drafts.js";
import { button, element, range } from "./elements.js";

const STEPS = {
  ship: ["sector", "cost", "station", "deployed"],
  start: ["sector", "station", "deployed"],
  colony: ["sector", "cost", "station"],
  upgrade: ["cost", "station"],
};
const DEAREST_OF_LEVEL = [5, 10, Infinity]; // in the base game they cost 2-5, 7-9 and 12-14
const USUALLY_GREEN = ["shift", "shift-far", "shift-either", "modify-die", "exchange", "place-charge", "move-charge", "win"];
const TEXT_FIELDS = ["name", "reminder"];

const blankSide = () => ({ rewards: [], ability: null, once: [], ongoing: [], hard_way: null });
const isBlank = (value) => value === null || (typeof value === "object" && Object.values(value).every(isBlank));

class CardEditor extends HTMLElement {
  connectedCallback() {
    if (this.form) return;
    this.form = this.closest("form");
    this.words = JSON.parse(this.dataset.words);
    const { card, icons, parts, colours } = JSON.parse(this.dataset.start);
    Object.assign(this, { icons, parts, colours, levelGiven: card.level > 0 });
    // A browser may have put back what was typed before a reload.
    this.start = { card, texts: TEXT_FIELDS.map((name) => this.form.elements[`card.${name}`].defaultValue) };
    this.draft = new Draft(this.form, "card", this.start);
    this.checked = this.form.querySelector("[data-checked]");
    this.begin(this.draft.load());
    this.form.addEventListener("input", ({ target }) => (target.name === "card.kind" ? this.setKind(target.value) : this.draw()));
    this.form.addEventListener("submit", (event) => this.submit(event));
    this.form.querySelector("[data-erase]").onclick = () => this.erase();
  }

  begin({ card, texts }) {
    this.card = JSON.parse(JSON.stringify(card));
    TEXT_FIELDS.forEach((name, index) => (this.form.elements[`card.${name}`].value = texts[index]));
    if (this.form.elements["card.kind"]) this.form.elements["card.kind"].value = card.kind;
    this.restored = this.draft.differs({ card, texts });
    this.tab = "quick";
    this.seen = new Set();
    this.goTo(this.firstBlank ?? "station");
  }

  text(name) {
    return this.form.elements[`card.${name}`].value;
  }

  get label() {
    return this.text("name") === this.start.texts[0] ? this.dataset.title : this.text("name");
  }

  get steps() {
    return STEPS[this.card.kind];
  }

  /** The main button leads through these before it saves, so that no red side is forgotten. */
  get firstBlank() {
    return this.steps.find((step) => !this.seen.has(step) && this.lacks(step));
  }

  /** A colony's effect may be known from the rulebook while its VP are not. */
  lacks(step) {
    const { kind, station } = this.card;
    return kind === "colony" && step === "station" ? !station.once.some(({ icon }) => icon === "vp") : isBlank(this.card[step]);
  }

  /** Our note on the card stays until its owner has changed the sides and left none short, or has ticked it off. */
  get doubt() {
    const sides = ({ station, deployed }) => JSON.stringify([station, deployed]);
    const supplied = sides(this.card) !== sides(this.start.card) && !this.steps.some((step) => this.lacks(step));
    return !this.checked || this.checked.checked || supplied ? "" : this.checked.value;
  }

  get onSide() {
    return this.step === "station" || this.step === "deployed";
  }

  get side() {
    return this.card[this.step];
  }

  get mainPart() {
    return this.card.kind === "colony" ? "once" : "rewards";
  }

  /** The parts of this side that the More tab can write to. */
  get otherParts() {
    const ship = this.steps.includes("deployed");
    const allowed = { rewards: this.card.kind !== "colony", once: this.step === "station", ongoing: this.parts.ongoing.length, hard_way: ship };
    return Object.keys(allowed).filter((part) => allowed[part]);
  }

  get part() {
    if (this.tab === "ability") return "ability";
    return this.tab === "more" && this.otherParts.includes(this.otherPart) ? this.otherPart : this.mainPart;
  }

  get effects() {
    const part = this.side[this.part];
    return part?.effects ?? part ?? [];
  }

  set effects(effects) {
    const { side, part } = this;
    if (Array.isArray(side[part])) side[part] = effects;
    else side[part] = effects.length ? { ...(side[part] ?? this.firstTerms(effects[0])), effects } : null;
  }

  firstTerms({ icon }) {
    if (this.part === "hard_way") return { dice: [1, 1] };
    let colour = USUALLY_GREEN.includes(icon) ? "green" : "blue";
    if (!this.parts.ability.includes(icon)) colour = "ongoing";
    return { squares: [1], linked: false, colour };
  }

  goTo(step) {
    Object.assign(this, { step, question: null });
    this.seen.add(step);
    this.draw();
  }

  showTab(tab) {
    this.tab = tab;
    this.draw();
  }

  showPart(part) {
    this.otherPart = part;
    this.draw();
  }

  ask(question) {
    this.question = question;
    this.draw();
  }

  answer(then, value) {
    this.question = null;
    then(value);
  }

  put(effect) {
    const fresh = !this.effects.length;
    const at = this.effects.findIndex(({ icon, level }) => icon === effect.icon && (icon !== "claim" || level === effect.level));
    this.effects = at < 0 ? [...this.effects, effect] : this.effects.map((old, index) => (index === at ? effect : old));
    if (fresh && this.part === "hard_way") askDice(this);
    else this.draw();
  }

  remove(icon) {
    this.effects = this.effects.filter((effect) => effect.icon !== icon);
    this.draw();
  }

  erase() {
    if (this.question) this.question = null;
    else if (!this.onSide) this.card[this.step] = null;
    else if (this.effects.length) this.effects = this.effects.slice(0, -1);
    else this.card[this.step] = blankSide();
    this.draw();
  }

  setTerms(terms) {
    Object.assign(this.side.ability, terms);
    this.draw();
  }

  setDice(dice) {
    this.side.hard_way.dice = dice;
    this.draw();
  }

  setFigure(number) {
    const { card, step } = this;
    card[step] = number;
    if (step === "cost" && card.kind === "ship" && !this.levelGiven) card.level = 1 + DEAREST_OF_LEVEL.findIndex((cost) => number <= cost);
    this.goTo(this.firstBlank ?? this.steps[this.steps.indexOf(step) + 1]);
  }

  /** What the new kind cannot have is dropped. */
  setKind(kind) {
    const { card } = this;
    if (kind === card.kind) return;
    if ([kind, card.kind].includes("colony")) card.station = blankSide();
    Object.assign(card, { kind, level: 0, deployed: blankSide() }, kind === "upgrade" && { sector: null, variable: false });
    this.seen.clear();
    this.goTo(this.firstBlank ?? "station");
  }

  get last() {
    return JSON.parse(sessionStorage.getItem(`last:${this.card.kind}`));
  }

  copyLast() {
    const { sector, variable, cost, level, station, deployed } = this.last;
    Object.assign(this.card, { sector, variable, cost, station, deployed }, !this.levelGiven && { level });
    this.goTo(this.steps[0]);
  }

  submit(event) {
    if (this.firstBlank) {
      event.preventDefault();
      event.stopPropagation();
      return this.goTo(this.firstBlank);
    }
    sessionStorage.setItem(`last:${this.card.kind}`, JSON.stringify(this.card));
  }

  draw() {
    const focused = this.contains(document.activeElement) && document.activeElement.dataset.key;
    const keys = element("div", { class: "editor-keys" }, this.keys());
    this.replaceChildren(element("div", { class: "editor-top" }, cardFace(this), this.aside()), keys);
    if (focused) (this.querySelector(`[data-key="${focused}"]`) ?? keys.querySelector("button")).focus({ preventScroll: true });
    const texts = TEXT_FIELDS.map((name) => this.text(name));
    this.form.elements.card.value = JSON.stringify({ ...this.card, doubt: this.doubt });
    this.draft.keep({ card: this.card, texts });
    const save = this.form.querySelector("[data-save]");
    save.textContent = this.firstBlank ? this.words.next : this.words.save;
    save.disabled = this.steps.every((step) => isBlank(this.card[step])) && !texts.join("").trim();
  }

  keys() {
    const { card, question, words } = this;
    if (question) return question.keys ?? numberKeys(this, question);
    if (this.onSide) return sideKeys(this);
    const asked = { chosen: card[this.step], then: (number) => this.setFigure(number) };
    if (this.step === "sector") return numberKeys(this, { ...asked, title: words.askSector, from: 1, to: 12 });
    return numberKeys(this, { ...asked, title: words.askCost, from: 0, to: card.kind === "colony" ? 33 : 19, least: 0 });
  }

  aside() {
    const { card, words } = this;
    const change = (name, attributes, update, ...inside) => button({ "data-key": name, ...attributes, onclick: () => (update(), this.draw()) }, inside);
    const levelKey = (level) => change(`level-${level}`, { "aria-label": `${words.level} ${level}`, "aria-pressed": card.level === level },
      () => Object.assign(this, { levelGiven: true }).card.level = level, words.levels[level - 1]);
    return element(
      "div",
      { class: "editor-aside" },
      this.restored
        ? change("discard", {}, () => this.begin(this.start), element("small", {}, words.unsaved), words.discard)
        : this.last && isBlank(this.start.card.station) && button({ "data-key": "same-as-last", onclick: () => this.copyLast() }, words.sameAsLast),
      card.kind === "ship" && element("div", { class: "keys keys--tabs" }, range(1, 3).map(levelKey)),
      ["ship", "colony"].includes(card.kind) && change("variable", { "aria-pressed": card.variable }, () => (card.variable = !card.variable), words.orHigher),
    );
  }
}

customElements.define("card-editor", CardEditor);
