// The card as it is being entered. Each part of it is a button that brings up its keys.

import { button, element, range } from "./elements.js";

const SVG = "http://www.w3.org/2000/svg";

export function symbol(editor, icon) {
  const drawing = document.createElementNS(SVG, "svg");
  drawing.setAttribute("class", "icon");
  drawing.setAttribute("aria-hidden", "true");
  drawing.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `${editor.dataset.sprite}#${icon}`);
  return drawing;
}

export const GOODS = ["credits", "income", "vp", "tokens"];

const token = (icon, amount, attributes) => element("b", { class: `token fx--${icon}${amount > 9 ? " token--long" : ""}`, ...attributes }, amount);

export function glyph(editor, effect) {
  const { label, figures } = editor.icons[effect.icon];
  const { amount, level, low, high } = effect;
  if (GOODS.includes(effect.icon)) return token(effect.icon, amount, { role: "img", "aria-label": `${amount} ${label}` });
  const text = { amount: `${amount}`, "amount,level": `${amount}×${editor.words.levels[level - 1]}`, "low,high": `${low}–${high}` }[figures] ?? "";
  const attributes = { class: `fx fx--${effect.icon}`, role: "img", "aria-label": `${text} ${label}`.trim() };
  return element("span", attributes, text, symbol(editor, effect.icon));
}

export function squares({ squares: counts, linked }) {
  const boxes = range(1, Math.min(...counts)).map(() => element("i"));
  return element("span", { class: `charge-squares${linked ? " charge-squares--linked" : ""}` }, counts.length > 1 ? counts.join("/") : boxes);
}

function side(editor, name) {
  const { rewards, once, ongoing, ability, hard_way: exact } = editor.card[name];
  const glyphs = (effects) => effects.map((effect) => glyph(editor, effect));
  const framed = (style, ...inside) => element("span", { class: `framed framed--${style}` }, inside);
  const plain = editor.card.kind === "colony";
  const printed = [
    ...glyphs(rewards),
    once.length > 0 && (plain ? glyphs(once) : framed("once", glyphs(once))),
    ongoing.length > 0 && framed("ongoing", glyphs(ongoing)),
    exact && framed("exact", element("b", {}, exact.dice.join("+")), glyphs(exact.effects)),
    ability && framed(ability.colour, squares(ability), glyphs(ability.effects)),
  ].filter(Boolean);
  const label = element("span", { class: printed.length ? "visually-hidden" : "placeholder" }, editor.words[name]);
  return part(editor, name, label, printed);
}

function part(editor, step, ...inside) {
  const attributes = { class: `face__${step}`, "data-key": step, "aria-pressed": editor.step === step };
  return button({ ...attributes, onclick: () => editor.goTo(step) }, inside);
}

function figure(editor, step, draw) {
  const value = editor.card[step];
  const blank = value === null;
  const label = element("span", { class: blank ? "placeholder" : "visually-hidden" }, editor.words[step]);
  return part(editor, step, label, !blank && draw(value));
}

export function cardFace(editor) {
  const { card, steps } = editor;
  const currency = card.kind === "upgrade" ? "income" : "credits";
  return element(
    "div",
    { class: `card-face ship--${card.level} ship--${card.kind}` },
    steps.includes("cost") && figure(editor, "cost", (cost) => token(currency, cost)),
    steps.includes("sector") && figure(editor, "sector", (sector) => element("b", { class: "sector__number" }, sector, card.variable && "+")),
    element("p", { class: "face__name" }, editor.label),
    side(editor, "station"),
    steps.includes("deployed") && side(editor, "deployed"),
  );
}
