// The cards in front of the player.
import { cardOf, supplyInWords } from "../api/catalog.js";
import { cardFace, stacks, suitOf } from "../ui/card.js";
import { classes, h } from "../ui/dom.js";
import { counted } from "../ui/words.js";

/** An action that is one card among several, where a tap on it is the answer. @param {Action} action */
export const isCardChoice = (action) => ["take", "pick"].includes(action.type) && !!action.card;

/** @param {Child} title @param {Child} cards */
const row = (title, cards) => [
  h("p", { class: "hand-title" }, title),
  h("div", { class: "hand-cards" }, cards),
];

/**
 * @param {Deck} deck @param {HandCard[]} hand @param {Action[]} actions
 * @param {string | null} raised The card that is being looked at. @param {(card: string) => void} raise
 */
export function ownHand(deck, hand, actions, raised, raise) {
  const supply = hand.reduce((sum, card) => sum + card.value, 0);
  const playable = (/** @type {HandCard[]} */ [{ card }]) =>
    actions.some((action) => action.card === card);
  // Action cards first, so that a long hand does not scroll them out of sight.
  const isAction = (/** @type {HandCard[]} */ [{ card }]) =>
    Number(suitOf(deck, cardOf(deck, card)) === "action");
  const sorted = stacks(deck, hand).sort((one, other) => isAction(other) - isAction(one));
  const cards = sorted.map((copies) => {
    const [{ card, value }] = copies;
    return h(
      "button",
      {
        class: classes({ "held-card": true, playable: playable(copies) }),
        "aria-pressed": String(card === raised),
        "data-key": `${card} ${value}`,
        onclick: () => raise(card),
      },
      cardFace(deck, card, copies),
      playable(copies) && h("span", { class: "unseen" }, "Can be played."),
    );
  });
  if (!hand.length) return row("Your hand", h("p", { class: "no-cards" }, "No cards"));
  const title = ["Your hand: ", h("b", {}, supplyInWords(deck, supply))];
  return row([title, ` in ${counted(hand.length, "card")}`], cards);
}

/** @param {Deck} deck @param {string} title @param {Action[]} actions @param {(action: Action) => void} choose */
export function cardChoices(deck, title, actions, choose) {
  const cards = actions.map((action) => {
    const { card = "", value = 0, compass = null, label, id } = action;
    return h(
      "button",
      {
        class: "held-card playable choice",
        "aria-label": label,
        "data-key": id,
        onclick: () => choose(action),
      },
      cardFace(deck, card, [{ card, value, compass }]),
    );
  });
  return row(title, cards);
}
