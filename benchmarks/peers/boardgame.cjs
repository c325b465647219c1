// A four-seat, hidden-hand game on boardgame.io, kept in memory.
//   node boardgame.cjs server             prints its port
//   node boardgame.cjs clients PORT GAMES prints the count of moves so far, ten times a second
const { Client } = require("boardgame.io/client");
const { PlayerView } = require("boardgame.io/core");
const { SocketIO } = require("boardgame.io/multiplayer");
const { Server } = require("boardgame.io/server");

const SEATS = ["0", "1", "2", "3"];
const game = {
  name: "shed",
  setup: ({ random }) => {
    const deck = random.Shuffle(Array.from({ length: 78 }, (_, id) => ({ id, compass: id % 4 })));
    const players = Object.fromEntries(SEATS.map((seat) => [seat, { hand: deck.splice(0, 9) }]));
    return { secret: { deck }, players, discards: [] };
  },
  playerView: PlayerView.STRIP_SECRETS,
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    play: {
      client: false,
      move: ({ G, playerID, random }, place) => {
        if (!G.secret.deck.length) G.secret.deck = random.Shuffle(G.discards.splice(0));
        const { hand } = G.players[playerID];
        hand.push(G.secret.deck.pop());
        G.discards.push(...hand.splice(place, 1));
      },
    },
  },
  endIf: ({ ctx }) => ctx.turn > 67, // As many moves as a random game of Shipwrecked.
};

let moves = 0;

function playOne(port, matchID) {
  return new Promise((resolve) => {
    const clients = SEATS.map((playerID) => {
      const multiplayer = SocketIO({
        server: `127.0.0.1:${port}`,
        socketOpts: { transports: ["websocket"], forceNew: true },
      });
      const client = Client({ game, numPlayers: 4, multiplayer, matchID, playerID, debug: false });
      let answered = -1;
      client.subscribe((state) => {
        if (state?.ctx.gameover) resolve(clients);
        else if (state?.isActive && state._stateID > answered) {
          answered = state._stateID;
          moves += 1;
          client.moves.play(Math.floor(Math.random() * 10));
        }
      });
      client.start();
      return client;
    });
  });
}

async function main([role, port, games]) {
  setTimeout(() => process.exit(1), 300_000); // In case nobody stops it.
  if (role === "server") {
    const { app } = Server({ games: [game], origins: [] });
    // Not `run`, which would listen on every address.
    app.server.listen(0, "127.0.0.1", () => console.log(app.server.address().port));
    return;
  }
  setInterval(() => console.log(moves), 100);
  for (let table = 0; table < Number(games); table++) {
    (async () => {
      for (let round = 0; ; round++) {
        for (const client of await playOne(port, `${table}-${round}`)) client.stop();
      }
    })();
  }
}

main(process.argv.slice(2));
