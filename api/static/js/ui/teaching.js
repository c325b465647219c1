// Words that teach the game. Nothing depends on them: the server alone says what is legal.
import { supplyInWords } from "../api/catalog.js";
import { art } from "./art.js";
import { cardFace } from "./card.js";
import { h } from "./dom.js";
import { tag } from "./page.js";
import { counted } from "./words.js";

/** @typedef {[picture: string, title: string, text: string]} Lesson */

/** @param {Deck} deck @returns {Lesson[]} */
function lessons(deck) {
  const [one, two] = [supplyInWords(deck, 1), supplyInWords(deck, 2)];
  if (deck.edition === "shipwrecked") {
    return [
      [
        "raft_drifts",
        "Reach the raft",
        "The first castaway on the raft wins. So does the last one alive.",
      ],
      [
        "ration",
        "On your turn",
        `Draw a card and play any Action cards. Then float for ${one}, or swim one row for ${two}. If you cannot pay, you die.`,
      ],
      [
        "the_kraken",
        "The ocean answers",
        "Each move forward turns up an Ocean card behind you, and you must do what it says.",
      ],
      [
        "shark",
        "Sharks",
        `The first fin on an Ocean card brings a shark. On later fins everyone gives up a card in secret, and their compasses steer it. A bite costs ${one}.`,
      ],
      [
        "pirate",
        "Be selfish",
        "Action cards steal, push and sprint. When one is aimed at you, you are asked whether to block it.",
      ],
    ];
  }
  if (deck.edition === "dungeon") {
    return [
      [
        "victory",
        "Find the way out",
        "The first hero out wins. Of three exits, one is open, one is locked and one is a trap.",
      ],
      [
        "light",
        "On your turn",
        `Draw a card and play any Action cards (one, at a table of two). Then rest for ${one}, or move one row for ${two}. With nothing left to burn, you fall.`,
      ],
      [
        "hangry_dragon",
        "Battles",
        "Each move forward turns up a Dungeon card. Against a monster, roll your own skill or the shield to win.",
      ],
      [
        "skull",
        "The Skull Legion",
        "A fallen hero plays on as a skull, walking the cards laid and robbing the living. A Sacred Chalice brings you back.",
      ],
      [
        "pickpocket",
        "Be selfish",
        "Action cards steal, shove and sprint. When one is aimed at you, you are asked whether to block it.",
      ],
    ];
  }
  return [];
}

/** @type {Record<string, string>} */
const HINTS = {
  turn: "Play glowing cards first: a button ends the turn.",
  react: "Everyone who holds a card is asked, so passing gives nothing away.",
  take: "Only the two of you will know which card you took.",
  pick: "Everyone picks at once, and no pick is shown until all are in.",
  target: "Choose here, or on the board.",
  bait: "Choose a marked space on the board.",
  exit: "A tried exit is seen by all, and stays where it is.",
  skull: "A step or an attack costs one point. Steal a Sacred Chalice to revive.",
};

/** @param {Decision} decision */
export function hintFor({ kind, actions }) {
  if (kind === "turn" && !actions.some((action) => action.card)) {
    return "No card can be played. A button ends the turn.";
  }
  return HINTS[kind];
}

/** @param {Deck} deck */
export const goalOf = (deck) => lessons(deck).at(0)?.[2];

/** @param {Deck} deck */
export function howToPlay(deck) {
  const items = lessons(deck).map(([picture, title, text]) =>
    h("li", {}, art(picture), h("p", {}, h("strong", {}, title), text)),
  );
  return h("ul", { class: "lessons" }, items);
}

/** @param {{note?: string}} deck */
export const deckNote = ({ note }) =>
  !!note && h("p", { class: "deck-note" }, h("strong", {}, "About this deck. "), note);

/** @param {Deck} deck @param {DeckCard[]} cards */
export function cardGallery(deck, cards) {
  const items = cards.map((card) =>
    h(
      "li",
      {},
      cardFace(deck, card.id),
      h("small", {}, counted(card.count, "card"), !!card.icons && `, ${card.icons} with a fin`),
      card.source && card.source !== "published" && tag(card.source),
    ),
  );
  return h("ul", { class: "gallery" }, items);
}
