// The lanes, and all that lies or stands on them.
import { cardOf } from "../api/catalog.js";
import { art, cardArt, seatArt } from "../ui/art.js";
import { cardFace } from "../ui/card.js";
import { openDialog } from "../ui/dialog.js";
import { classes, h, paint, range, set } from "../ui/dom.js";
import { titled } from "../ui/words.js";

/** @typedef {{actions: Action[], choose: (action: Action) => void}} Offer */

export class Board {
  /** Elements last from one drawing to the next, so that they glide. @type {Map<string, HTMLElement>} */
  #things = new Map();
  #field = h("div", { class: "field-of-play" });
  #exits = h("div", { class: "exits" });
  #spots = h("div", { class: "spots" });

  /** @param {Deck} deck @param {Table} table */
  constructor(deck, table) {
    this.deck = deck;
    const lanes = table.seats.length;
    const rows = (deck.path_length ?? table.board.goal_row) + 1;
    const mark = (/** @type {string} */ axis, /** @type {number} */ number) =>
      h("span", { class: `${axis}-mark`, [`--${axis}`]: number, "data-number": number });
    this.#field.append(
      ...range(rows).map((row) => mark("row", row)),
      ...range(lanes).map((lane) => mark("lane", lane)),
      this.#spots,
    );
    const torches = table.board.exits && [art("light", "torch"), art("light", "torch")];
    this.element = h(
      "section",
      { class: "board world", "aria-label": "Board", "data-edition": deck.edition },
      h("div", { class: "backdrop" }, torches?.[0], this.#exits, torches?.[1]),
      this.#field,
    );
    this.size = { "--lanes": lanes, "--rows": rows };
  }

  /** @param {Table} table @param {Offer} [offer] */
  draw(table, offer) {
    const stale = new Set(this.#things.keys());
    /** @param {string} key @param {Api["Space"]} space @param {string} look */
    const place = (key, { lane, row }, look) => {
      const thing = this.#things.get(key) ?? this.#field.appendChild(h("div"));
      this.#things.set(key, thing);
      stale.delete(key);
      set(thing, { class: `space ${look}`, "--lane": lane, "--row": row });
      return thing;
    };
    const { board } = table;
    const raft = board.sharks && { lane: (table.seats.length - 1) / 2, row: board.goal_row };
    if (raft) {
      const thing = place("raft", raft, "raft");
      set(thing, { role: "img", "aria-label": `The raft, on row ${raft.row}` });
      paint(thing, null, () => art("raft"));
    }
    const present = table.seats.filter((seat) => !seat.forfeited);
    const standing = [...present, ...(board.sharks ?? [])];
    for (const laid of board.path) {
      const covered = standing.some(({ lane, row }) => lane === laid.lane && row === laid.row);
      const thing = place(
        `${laid.lane} ${laid.row} ${laid.card}`,
        laid,
        classes({ laid, covered }),
      );
      paint(thing, laid, () => this.#pathCard(laid));
    }
    for (const seat of present) {
      const look = classes({
        [`piece seat-${seat.seat}`]: true,
        active: seat.seat === table.active_seat,
        out: !seat.alive,
        skull: seat.skull,
      });
      const thing = place(`seat ${seat.seat}`, seat.row === raft?.row ? raft : seat, look);
      const sharing = present.filter(({ lane, row }) => lane === seat.lane && row === seat.row);
      const name = seat.seat === table.you?.seat ? "You" : seat.name;
      set(thing, {
        role: "img",
        "aria-label": `${name}: lane ${seat.lane}, row ${seat.row}`,
        "data-sharing": sharing.length > 1,
        "--nudge": (sharing.indexOf(seat) - (sharing.length - 1) / 2) / sharing.length,
      });
      paint(thing, [name, seat.alive], () => [
        seatArt(this.deck.edition, seat),
        h("span", { class: "piece-name" }, name),
      ]);
    }
    board.sharks?.forEach((shark, number) => {
      const thing = place(`shark ${number}`, shark, "shark");
      const label = `Shark ${number + 1}: lane ${shark.lane}, row ${shark.row}`;
      const pair = board.sharks?.length !== 1;
      set(thing, { role: "img", "aria-label": label, "--nudge": number ? 0.24 : -0.24 });
      paint(thing, pair, () => [art("shark"), pair && h("b", {}, number + 1)]);
    });
    for (const key of stale) {
      this.#things.get(key)?.remove();
      this.#things.delete(key);
    }
    paint(this.#exits, [board.exits, offer?.actions], () =>
      board.exits?.map((exit) => exitDoor(exit, offer)),
    );
    const spots = offer?.actions.flatMap((action) => spotFor(table, action) ?? []) ?? [];
    paint(this.#spots, spots, () =>
      spots.map(({ action, lane, row }) =>
        h(
          "div",
          { class: "space", "--lane": lane, "--row": row },
          spotButton(action, () => offer?.choose(action)),
        ),
      ),
    );
  }

  /** A few words that rise from a piece. @param {Seat} seat @param {string} words @param {string} look */
  call({ lane, row }, words, look) {
    const bubble = h("span", { class: look }, words);
    const thing = h("div", { class: "space call", "aria-hidden": "true" }, bubble);
    set(thing, { "--lane": lane, "--row": row });
    this.#field.append(thing);
    setTimeout(() => thing.remove(), 1200);
  }

  /** @param {Api["PathCard"]} laid */
  #pathCard(laid) {
    const card = cardOf(this.deck, laid.card);
    const note = (laid.icon ? ", with a shark fin" : "") + (laid.face_down ? ", face down" : "");
    return h(
      "button",
      {
        class: classes({ tile: true, "face-down": laid.face_down }),
        "aria-label": `${card.name}${note}: lane ${laid.lane}, row ${laid.row}`,
        title: [card.name, card.text].join(". "),
        // Thirty tab stops would bury the hand, and "How to play" lists the same cards.
        tabindex: -1,
        onclick: () =>
          openDialog(card.name, h("div", { class: "close-up" }, cardFace(this.deck, card.id))),
      },
      !laid.face_down && [cardArt(this.deck, card), h("span", {}, card.name)],
      laid.icon && art("shark", "fin"),
    );
  }
}

/** @param {Table} table @param {Action} action */
function spotFor(table, action) {
  const { lane, row } = action.target == null ? action : table.seats[action.target];
  return lane == null || row == null ? null : { action, lane, row };
}

/** @param {Action} action @param {() => void} onclick */
function spotButton({ label, id }, onclick) {
  return h("button", { class: "spot", "aria-label": label, title: label, "data-key": id, onclick });
}

/** @param {Api["Exit"]} exit @param {Offer} [offer] */
function exitDoor({ exit, door, tried }, offer) {
  const action = offer?.actions.find((each) => each.exit === exit);
  const label = `Exit ${exit + 1}: ${door ? titled(door) : "unknown"}`;
  return h(
    "div",
    { class: classes({ exit: true, untried: door && !tried }), title: label },
    h("span", { role: "img", "aria-label": label }, art(door ?? "door")),
    action && spotButton(action, () => offer?.choose(action)),
  );
}
