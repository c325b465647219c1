// A knockout's rounds, side by side.
import { classes, h, range } from "../ui/dom.js";
import { counted, titled } from "../ui/words.js";

/** @param {Api["Match"]} match */
function matchBox({ entrants, winner, games_finished, decided_by }) {
  const sides = entrants?.map(({ entrant, name, wins }) =>
    h(
      "p",
      { class: classes({ through: entrant === winner }) },
      h("bdi", {}, name),
      entrant === winner && h("span", { class: "unseen" }, "goes through with"),
      h("b", {}, wins),
    ),
  );
  let state = `${counted(games_finished, "game")} so far`;
  if (decided_by)
    state = decided_by === "wins" ? counted(games_finished, "game") : titled(decided_by);
  return h(
    "li",
    { class: "match" },
    sides ?? h("p", {}, "Hidden until decided"),
    h("small", {}, state),
  );
}

/** @param {number} rounds @param {Api["Match"][]} matches */
export function bracket(rounds, matches) {
  const columns = range(rounds).map((index) => {
    const drawn = matches.filter((match) => match.round === index + 1).map(matchBox);
    return h(
      "div",
      { class: "round" },
      h("h3", {}, index + 1 === rounds ? "Final" : `Round ${index + 1}`),
      h("ul", {}, drawn.length ? drawn : h("li", { class: "match undrawn" }, "Not drawn yet")),
    );
  });
  const attributes = {
    class: "bracket",
    role: "group",
    "aria-label": "Bracket",
    tabindex: 0,
    "data-key": "bracket",
  };
  return h("div", attributes, columns);
}
