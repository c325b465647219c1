// What is special about a game, in a word each.
import { h } from "../ui/dom.js";
import { tag } from "../ui/page.js";

/** @param {Game} game */
export function gameTags(game) {
  return [
    game.rated && tag("Rated"),
    game.custom_deck && tag("Custom deck"),
    game.seeded && tag("Seeded"),
    game.tournament &&
      h("a", { class: "tag", href: `#/tournaments/${game.tournament}` }, "Tournament"),
  ];
}
