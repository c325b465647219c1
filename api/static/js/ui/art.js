// Our pictures: SVG symbols, and which of them suits a card or a seat.
import { h, set } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const SHEETS = ["pieces", "shipwrecked", "dungeon"];

/**
 * A picture for each effect: at sea, and in the dungeon if that differs.
 * @type {Record<string, string[]>}
 */
const BY_EFFECT = {
  all_discard: ["hurricane", "cave_in"],
  all_draw: ["davy_jones_locker", "abandoned_camp"],
  armor: ["magic_armor"],
  avoid: ["secret_door"],
  back: ["island_calling", "trapdoor"],
  bait: ["shark_bait"],
  battle: ["minion"],
  block: ["dive", "magic_armor"],
  die: ["skull", "dungeon_lord"],
  draw: ["ocean_debris", "treasure_chest"],
  forward: ["freestyle_sprint", "second_wind"],
  key: ["skeleton_key"],
  last_forward: ["freeloader", "shortcut"],
  look_and_steal: ["pirate", "pickpocket"],
  pay: ["the_kraken", "cold_draught"],
  push: ["rogue_wave", "shove"],
  raft_closer: ["raft_drifts"],
  random_discard: ["lost", "hex"],
  reroll: ["lucky_talisman"],
  revive: ["sacred_chalice"],
  second_shark: ["feeding_frenzy"],
  steal_two: ["message_in_a_bottle", "torch_thief"],
  swap: ["vortex", "dark_portal"],
};
const SINGLE = ["ration", "light"];
const DOUBLE = ["double_ration", "double_light"];
const BLANK = ["calm_waters", "empty_passage"];

/** Puts the symbols in the page, so that a lost connection loses no picture. */
export async function loadArt() {
  const sheets = await Promise.all(SHEETS.map(loadSheet));
  document.body.append(h("div", { hidden: true }, sheets));
}

/** `fetch` gives only text, which the page's policy forbids parsing. @param {string} name @returns {Promise<Element>} */
function loadSheet(name) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("GET", `/static/art/${name}.svg`);
    request.onloadend = () => {
      if (request.responseXML) resolve(request.responseXML.documentElement);
      else reject(new Error("The page did not load in full. Reload it."));
    };
    request.send();
  });
}

/** @param {string} name */
export const hasArt = (name) => document.getElementById(`art-${name}`) !== null;

/** @param {string} name @param {string} [look] */
export function art(name, look = "") {
  const picture = document.createElementNS(SVG, "svg");
  const use = document.createElementNS(SVG, "use");
  set(picture, { class: `art ${look}`, "aria-hidden": "true" });
  set(use, { href: `#art-${hasArt(name) ? name : "cards"}` });
  picture.append(use);
  return picture;
}

/** A card's own picture if we drew one, or else one for what it does. @param {Deck} deck @param {DeckCard} card */
export function cardArt(deck, card) {
  if (hasArt(card.id)) return art(card.id);
  const [effect] = card.effects?.[0]?.trim().split(" ") ?? [];
  let choices = effect ? (BY_EFFECT[effect] ?? ["cards"]) : BLANK;
  if (card.units) choices = card.units > 1 ? DOUBLE : SINGLE;
  return art(choices.at(deck.edition === "dungeon" ? -1 : 0) ?? "cards");
}

/** @param {string} edition @param {{seat: number, alive?: boolean, skull?: boolean}} seat */
export function seatArt(edition, { seat, alive = true, skull }) {
  let name = alive ? "castaway" : "lifebuoy";
  if (edition === "dungeon") name = alive ? "hero" : "skull";
  return art(skull ? "skull" : name, `seat-${seat}`);
}

/** A face of the die. A custom deck's own faces are shown as words. @param {string} face @param {string} [label] */
export function dieFace(face, label = face) {
  const picture = hasArt(`face-${face}`) ? art(`face-${face}`) : h("small", {}, face);
  return h("span", { class: "die", role: "img", "aria-label": label, title: label }, picture);
}
