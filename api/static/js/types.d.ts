// The API's shapes, for the JSDoc comments. `npm run types` generates them from the contract.
import type { components } from "../../../.types/openapi";

declare global {
  type Api = components["schemas"];
  type Action = Api["Action"];
  type Decision = Api["Decision"];
  type DeckCard = Api["DeckCard"];
  type Deck = Api["DeckFile"];
  type Game = Api["Game"];
  type GameEvent = Api["Event"];
  type HandCard = Api["HandCard"];
  type Seat = Omit<Api["OpenSeat"], "hand" | "pick"> & Partial<Api["Seat"]>;

  /** What a live Game and a replay's Frame have in common. */
  type Table = Pick<Game, "turn" | "active_seat" | "board" | "result"> & {
    seats: Seat[];
    waiting_for: (Api["Asked"] & { deadline?: string })[];
    you?: Game["you"];
  };

  type Child = Node | string | number | false | null | undefined | Child[];

  /** One stay on a screen. `signal` aborts when the visitor goes elsewhere. */
  type Visit = { id: string; query: URLSearchParams; signal: AbortSignal; main: HTMLElement };
}
