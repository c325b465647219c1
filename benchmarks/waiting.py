"""Ten thousand players long-polling one API process, while some of their games move."""

import asyncio
import resource
from time import monotonic

from benchmarks import fill
from benchmarks.client import Connection
from benchmarks.report import percentile, show
from benchmarks.stack import Stack, serve
from service.games import storage

CLIENTS = 10_000
MOVES = 1000
MOVES_PER_SECOND = 100


async def measure(stack: Stack, tokens: dict[str, str], games: dict[str, list[str]]) -> None:
    moved: dict[str, float] = {}
    delays: list[float] = []

    async def wait(game_id: str, player: str, connected: asyncio.Event) -> None:
        async with Connection(stack.url, tokens[player]) as client:
            seq = (await client.call(f"/v1/games/{game_id}"))["seq"]
            connected.set()
            while True:
                game = await client.call(f"/v1/games/{game_id}?wait=60&until=change&after={seq}")
                if game["seq"] > seq:
                    delays.append(monotonic() - moved[game_id])
                seq = game["seq"]

    async def move(game_id: str) -> None:
        async with Connection(stack.url) as client:
            seat = (await client.call(f"/v1/games/{game_id}"))["active_seat"]
            client.token = tokens[games[game_id][seat]]
            game = await client.call(f"/v1/games/{game_id}")
            moved[game_id] = monotonic()
            await client.answer(game, "float")

    async with asyncio.TaskGroup() as group:
        waiters = []
        for game_id, seated in games.items():
            for player in seated:
                connected = asyncio.Event()
                waiters.append(group.create_task(wait(game_id, player, connected)))
                await connected.wait()
        for game_id in list(games)[:MOVES]:
            group.create_task(move(game_id))
            await asyncio.sleep(1 / MOVES_PER_SECOND)
        async with asyncio.timeout(30):
            while len(delays) < MOVES * 4:
                await asyncio.sleep(0.1)
        megabytes = max(each.memory_info().rss for each in stack.processes("gunicorn")) / 1e6
        connections = stack.store.redis.info("clients")["connected_clients"]
        for waiter in waiters:
            waiter.cancel()

    show(f"Memory with {CLIENTS:,} waiting", f"{megabytes:.0f} MB", "500 MB", megabytes < 500)
    show("Connections to Redis, from all processes", str(connections))
    p99 = percentile(delays, 0.99) * 1000
    show("From an answer to its waiters' responses", f"p99 {p99:.1f} ms", "100 ms", p99 < 100)


def main() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 2 * CLIENTS), most))
    with serve() as stack:
        with fill.unsynced(stack.store):
            tokens, games = fill.sign_up(stack.store, CLIENTS), {}
            players = list(tokens)
            for first in range(0, CLIENTS, 4):
                table = fill.new_table(stack.store, players[first : first + 4])
                storage.save(stack.store, table)
                games[table.record.id] = table.record.players()
        asyncio.run(measure(stack, tokens, games))


if __name__ == "__main__":
    main()
