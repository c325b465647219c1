"""On an idle service: how soon a bot replies, and how soon a deadline is enforced."""

import asyncio
from datetime import datetime
from random import Random
from time import monotonic, time

from benchmarks.client import Connection
from benchmarks.report import percentile, show
from benchmarks.stack import Stack, serve

REPLIES = 500
DEADLINES = 15
_GAME = {"edition": "shipwrecked", "seats": [{"type": "me"}, {"type": "bot", "bot": "heuristic"}]}

rng = Random(1)


async def bot_replies(client: Connection) -> list[float]:
    """From sending an answer until the reply arrives, where the bot had to move in between."""
    delays: list[float] = []
    while len(delays) < REPLIES:
        game = await client.call("/v1/games?wait=25", _GAME)
        while game["decision"]:
            action, began = rng.choice(game["decision"]["actions"])["id"], monotonic()
            game = await client.answer(game, action, f"?wait=25&after={game['seq']}")
            if any(each["type"] == "turn_started" and each["seat"] == 1 for each in game["events"]):
                delays.append(monotonic() - began)
    return delays


async def deadline(client: Connection) -> float:
    """From a deadline until a waiting client hears that it was enforced."""
    await asyncio.sleep(rng.random() / 5)  # Not in step with the clock.
    game = await client.call("/v1/games?wait=25", _GAME | {"clock": {"turn_seconds": 1}})
    await client.call(f"/v1/games/{game['id']}?wait=25&until=change&after={game['seq']}")
    return time() - datetime.fromisoformat(game["decision"]["deadline"]).timestamp()


async def measure(stack: Stack) -> None:
    async with Connection(stack.url) as client:
        await client.sign_up()
        await deadline(client)  # By then every process has started.
        cpu = stack.cpu_seconds("workers.worker")
        delays = await bot_replies(client)
        cpu = stack.cpu_seconds("workers.worker") - cpu
        p95 = percentile(delays, 0.95) * 1000
        show("A heuristic bot's reply", f"p95 {p95:.1f} ms", "50 ms", p95 < 50)
        show("The workers' CPU time for each such turn", f"{cpu / len(delays) * 1000:.1f} ms")
        latest = max([await deadline(client) for _ in range(DEADLINES)]) * 1000
        show(f"A deadline, the latest of {DEADLINES}", f"{latest:.0f} ms", "1 s", latest < 1000)


def main() -> None:
    with serve() as stack:
        asyncio.run(measure(stack))


if __name__ == "__main__":
    main()
