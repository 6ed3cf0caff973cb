// The keys under the card: numbers, everyday rewards, and icons for abilities and everything else.

import { GOODS, glyph, squares, symbol } from "./card_face.js";
import { button, element, range } from "./elements.js";

const ARROWS = { station: ["left", "right", "either", "up", "up-right"], deployed: ["left", "right", "either", "down", "down-right"] };
const USUAL_SQUARES = [[3, 3, 2], [4, 3, 2], [5, 4, 3]];
const PLAYER_COUNTS = ["2", "3", "4-5", "6-7"];
const NUMBERS_A_PAGE = 20;
const LARGEST = 99;

const key = (name, attributes, ...inside) => button({ "data-key": name, ...attributes }, inside);
const grid = (style, ...keys) => element("div", { class: `keys keys--${style}` }, keys);
const heading = (...text) => element("p", { class: "keys__heading" }, text);

/** Asks for one number. Past the first page, the last key turns to the next. */
export function numberKeys(editor, { title, from, to = from + NUMBERS_A_PAGE - 1, least, chosen, then }) {
  const keys = range(from, Math.min(to, LARGEST)).map((number) =>
    key(`number-${number}`, { "aria-pressed": number === chosen, onclick: () => editor.answer(then, number) }, `${number}`));
  if (least !== undefined) {
    const turn = () => editor.ask({ title, from: to >= LARGEST ? least : to + 1, least, chosen, then });
    keys.push(key("other", { "aria-label": editor.words.otherNumbers, onclick: turn }, "…"));
  }
  return [heading(title), grid(keys.length > 13 ? "seven" : "four", keys)];
}

export function sideKeys(editor) {
  const tabs = ["quick", "ability", "more"].map((tab) =>
    key(`tab-${tab}`, { "aria-pressed": editor.tab === tab, onclick: () => editor.showTab(tab) }, editor.words[tab]));
  const keys = { quick: rewardKeys, ability: abilityKeys, more: otherKeys }[editor.tab](editor);
  return [grid("tabs", tabs), element("div", { class: `keys__side keys__side--${editor.step}` }, keys)];
}

function rewardKeys(editor) {
  const colony = editor.card.kind === "colony";
  const rows = colony ? { vp: 13, credits: 6 } : { credits: 13, vp: 6 };
  const small = editor.icons.tokens ? { income: 3, tokens: 2 } : { income: 6 };
  const goods = Object.entries({ ...rows, ...small }).map(([icon, most]) => amountKeys(editor, icon, most));
  const arrows = editor.steps.includes("deployed") ? ARROWS[editor.step].filter((icon) => editor.icons[icon]) : [];
  const others = colony ? [] : [...arrows, "bonus-roll"].filter((icon) => editor.icons[icon]);
  return grid("seven", goods, others.map((icon) => iconKey(editor, icon, false)));
}

function amountKeys(editor, icon, most) {
  const held = editor.effects.find((effect) => effect.icon === icon);
  const keys = range(1, most).map((amount) => {
    const pressed = held?.amount === amount;
    const onclick = () => (pressed ? editor.remove(icon) : editor.put({ icon, amount }));
    return key(`${icon}-${amount}`, { "aria-pressed": pressed, onclick }, glyph(editor, { icon, amount }));
  });
  const label = `${editor.words.otherNumbers}: ${editor.icons[icon].label}`;
  const more = { class: `fx--${icon}`, "aria-label": label, "aria-pressed": held?.amount > most };
  return [keys, key(`${icon}-other`, { ...more, onclick: () => askAmount(editor, icon, most + 1) }, "…")];
}

function abilityKeys(editor) {
  const { ability } = editor.side;
  const icons = [...new Set([...editor.parts.ability, ...(editor.colours.includes("ongoing") ? editor.parts.ongoing : [])])];
  return [ability && termsKeys(editor, ability), grid("labelled", icons.map((icon) => iconKey(editor, icon, true)))];
}

function termsKeys(editor, ability) {
  const { words } = editor;
  const squaresKey = (counts, linked) => {
    const pressed = `${ability.squares}` === `${counts}` && (ability.linked === linked || `${counts}` === "1");
    const attributes = { "aria-label": `${linked ? words.linked : words.squares}: ${counts.join("/")}`, "aria-pressed": pressed };
    const onclick = () => editor.setTerms({ squares: counts, linked });
    return key(`squares-${counts.join("/")}${linked ? "L" : ""}`, { ...attributes, onclick }, squares({ squares: counts, linked }));
  };
  const colourKey = (colour) =>
    key(`colour-${colour}`, { "aria-pressed": ability.colour === colour, onclick: () => editor.setTerms({ colour }) },
      element("span", { class: `framed framed--${colour}` }, words[colour]));
  return [
    grid("seven", range(1, 4).map((count) => squaresKey([count], false)), range(2, 4).map((count) => squaresKey([count], true))),
    grid("tabs keys--small", USUAL_SQUARES.map((counts) => squaresKey(counts, true)), key("by-players", { onclick: () => askSquares(editor) }, words.byPlayers)),
    grid("tabs", editor.colours.map(colourKey)),
  ];
}

/** A row for each number of players. A figure also holds for the rows below it, so none is ever blank. */
function askSquares(editor) {
  const { words, side: { ability } } = editor;
  const counts = PLAYER_COUNTS.map((_, row) => ability.squares[row] ?? ability.squares[ability.squares.length - 1]);
  const change = (terms) => (Object.assign(ability, terms), askSquares(editor));
  const setFrom = (row, count) => {
    const all = [...counts.slice(0, row), count];
    while (all[all.length - 1] === all[all.length - 2]) all.pop();
    change({ squares: all });
  };
  const rows = PLAYER_COUNTS.map((players, row) => [
    element("p", { class: "keys__heading" }, players),
    range(1, 6).map((count) => {
      const label = `${words.withPlayers.replace("%", players)}: ${count}`;
      return key(`with-${players}-${count}`, { "aria-label": label, "aria-pressed": counts[row] === count, onclick: () => setFrom(row, count) }, `${count}`);
    }),
  ]);
  const linked = key("linked", { "aria-pressed": ability.linked, onclick: () => change({ linked: !ability.linked }) }, words.linked);
  editor.ask({ keys: [heading(words.squaresByPlayers), grid("seven", rows), grid("tabs", linked, key("done", { onclick: () => editor.ask(null) }, words.done))] });
}

function otherKeys(editor) {
  const onQuickKeys = editor.part === editor.mainPart ? [...GOODS, ...Object.values(ARROWS).flat()] : [];
  const partKey = (part) => key(`part-${part}`, { "aria-pressed": editor.part === part, onclick: () => editor.showPart(part) }, editor.words[part]);
  const exact = editor.part === "hard_way" && editor.side.hard_way;
  const dieKey = (face, index) => key(`die-${index}`, { onclick: () => askDice(editor) }, `${editor.words.die}: ${face}`);
  return [
    grid("tabs keys--small", editor.otherParts.map(partKey)),
    exact && grid("tabs", exact.dice.map(dieKey)),
    grid("labelled", editor.parts[editor.part].filter((icon) => !onQuickKeys.includes(icon)).map((icon) => iconKey(editor, icon, true))),
  ];
}

export function askDice(editor, dice = []) {
  const then = (face) => (dice.length ? editor.setDice([...dice, face]) : askDice(editor, [face]));
  editor.ask({ title: `${editor.words.die} ${dice.length + 1}`, from: 1, to: 6, then });
}

function iconKey(editor, icon, labelled) {
  const { label } = editor.icons[icon];
  const attributes = {
    "aria-label": !labelled && label,
    "aria-pressed": editor.effects.some((effect) => effect.icon === icon),
    "data-repeat": icon === "buy",
    onclick: () => chooseIcon(editor, icon),
  };
  return key(icon, attributes, element("span", { class: `fx--${icon}` }, symbol(editor, icon)), labelled && label);
}

function chooseIcon(editor, icon) {
  const held = editor.effects.find((effect) => effect.icon === icon);
  if (icon === "claim") askClaim(editor);
  else if (icon === "buy" && (held?.amount ?? 0) < 3) editor.put({ icon, amount: (held?.amount ?? 0) + 1 });
  else if (held) editor.remove(icon);
  else if (editor.icons[icon].figures.includes("amount")) askAmount(editor, icon, 1);
  else if (editor.icons[icon].figures.includes("low")) askSectors(editor, icon);
  else editor.put({ icon });
}

function askAmount(editor, icon, from) {
  const title = [editor.words.amount, " ", element("span", { class: `fx--${icon}` }, symbol(editor, icon))];
  editor.ask({ title, from, least: 1, then: (amount) => editor.put({ icon, amount }) });
}

function askSectors(editor, icon) {
  const askHigh = (low) => editor.ask({ title: editor.words.high, from: low + 1, to: 12, then: (high) => editor.put({ icon, low, high }) });
  editor.ask({ title: editor.words.low, from: 1, to: 11, then: askHigh });
}

/** A card may claim ships of two levels, so a claim replaces only one of its own level. */
function askClaim(editor) {
  const claims = range(1, 3).flatMap((level) => range(1, 4).map((amount) => ({ icon: "claim", amount, level })));
  const claimKey = (claim) => key(`claim-${claim.amount}-${claim.level}`, { onclick: () => editor.answer(() => editor.put(claim)) }, glyph(editor, claim));
  editor.ask({ keys: [heading(editor.icons.claim.label), grid("four", claims.map(claimKey))] });
}
