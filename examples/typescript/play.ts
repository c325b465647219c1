// Plays one game with a client that is generated from the OpenAPI document. From the checkout:
//   npx openapi-typescript openapi/openapi.json --default-non-nullable=false -o dist/schema.d.ts
//   cp examples/typescript/play.ts dist/play.mts
//   npx tsc --strict --module nodenext --target es2022 --skipLibCheck dist/play.mts
//   node dist/play.mjs http://127.0.0.1:8000 dungeon
import createClient from "openapi-fetch";
import type { components, paths } from "./schema.js";

declare const process: { argv: string[] };
const [baseUrl = "http://127.0.0.1:8000", edition = "shipwrecked"] = process.argv.slice(2);

function expect<T>(reply: { data?: T; error?: components["schemas"]["Problem"] }): T {
  if (reply.data === undefined) throw new Error(reply.error?.detail);
  return reply.data;
}

const visitor = createClient<paths>({ baseUrl });
const { token } = expect(await visitor.POST("/v1/players", { body: { name: "Ada" } }));
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });

const query = { wait: 25 };
let game = expect(
  await api.POST("/v1/games", {
    params: { query },
    body: { edition, seats: [{ type: "me" }, { type: "bot" }, { type: "bot", bot: "random" }] },
  }),
);
while (game.status !== "finished") {
  const params = { path: { game_id: game.id }, query };
  if (game.decision) {
    const { id, actions } = game.decision;
    const action = actions[Math.floor(Math.random() * actions.length)];
    const body = { decision: id, action: action.id };
    game = expect(await api.POST("/v1/games/{game_id}/actions", { params, body }));
  } else {
    game = expect(await api.GET("/v1/games/{game_id}", { params }));
  }
}
console.log(JSON.stringify({ edition: game.edition, result: game.result }));
