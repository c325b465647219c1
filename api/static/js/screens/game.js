// One game, from its lobby to its result.
import { loadDeck } from "../api/catalog.js";
import { Feed, loadGame } from "../api/games.js";
import { LiveTable } from "../table/live.js";
import { lobby } from "../table/lobby.js";
import { art } from "../ui/art.js";
import { h, paint } from "../ui/dom.js";
import { linkButton } from "../ui/forms.js";
import { showPage } from "../ui/page.js";
import { keepFresh } from "../ui/time.js";

/** @param {Visit} visit */
export async function gameScreen(visit) {
  const { id, main, signal } = visit;
  const first = await loadGame(id, signal);
  const deck = await loadDeck(first.deck, signal);
  const feed = new Feed(first, signal);
  const room = h("div");
  document.body.dataset.edition = first.edition;
  /** @type {LiveTable | undefined} */
  let table;

  /** @param {Game} game @param {GameEvent[]} events */
  feed.onChange = (game, events) => {
    if (table) {
      table.pacer.add(game, events);
    } else if (game.started_at) {
      table = new LiveTable(visit, deck, feed, { ...game, events });
    } else if (game.status === "finished") {
      const home = linkButton("Back to the start", "#/", "primary");
      showPage(main, "This game was called off", "narrow centred", art("lifebuoy", "emblem"), home);
    } else {
      if (!room.isConnected) showPage(main, "Waiting for players", "medium", room);
      paint(room, [game.seats, game.invite, game.bots_at, game.expires_at], () =>
        lobby(feed, deck),
      );
    }
  };
  feed.onChange(first, first.events ?? []);
  await feed.follow();

  // An offer of a rematch is no event, and a finished game ends every long poll.
  const { seats, you, started_at, tournament } = feed.game;
  const company = seats.some((seat) => seat.player_id && seat.seat !== you?.seat);
  if (you && company && started_at && !tournament) {
    await keepFresh(2, signal, () => feed.refresh().then(() => !feed.game.rematch));
  }
}
