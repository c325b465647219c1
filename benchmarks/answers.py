"""Answers over HTTP in games of four long-polling clients, in turns with boardgame.io."""

import asyncio
import subprocess
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from statistics import median
from time import monotonic
from typing import Any

import psutil

from benchmarks.client import Connection
from benchmarks.report import percentile, show
from benchmarks.stack import Stack, serve

ROUNDS = 3
WARM_UP_SECONDS = 4
SECONDS = 8
TABLES = 50

rng = Random(1)


class Load:
    """Tables that play game after game. Creating and joining are part of the load."""

    def __init__(self, url: str, think_seconds: float) -> None:
        self.url = url
        self.think_seconds = think_seconds
        self.answers = 0
        self.delays: list[float] = []
        """From sending an answer until the client who is asked next has its decision."""
        self._last_sent: dict[str, float] = {}

    async def table(self) -> None:
        async with AsyncExitStack() as stack:
            clients = [await stack.enter_async_context(Connection(self.url)) for _ in range(4)]
            for client in clients:
                await client.sign_up()
            seats = [{"type": "me"}] + [{"type": "open"}] * 3
            while True:
                game = await clients[0].call(
                    "/v1/games", {"edition": "shipwrecked", "seats": seats}
                )
                await asyncio.gather(*(self._play(client, game) for client in clients))

    async def _play(self, client: Connection, game: Any) -> None:
        path = f"/v1/games/{game['id']}"
        game = await client.call(f"{path}/join?wait=25", {"invite": game["invite"]})
        while game["status"] != "finished":
            if not game["decision"]:
                game = await client.call(f"{path}?wait=25")
                continue
            # Picks are open together, so which answer led to one is known only for the others.
            if game["decision"]["kind"] != "pick" and path in self._last_sent:
                self.delays.append(monotonic() - self._last_sent[path])
            if self.think_seconds:
                await asyncio.sleep(rng.expovariate(1 / self.think_seconds))
            self._last_sent[path] = monotonic()
            self.answers += 1
            action = rng.choice(game["decision"]["actions"])["id"]
            game = await client.answer(game, action, "?wait=25")


async def selfish(stack: Stack, think_seconds: float = 0) -> tuple[float, float, list[float]]:
    """Answers per CPU-second of the API and Redis, answers per second, and the delays."""
    load = Load(stack.url, think_seconds)
    async with asyncio.TaskGroup() as group:
        tables = [group.create_task(load.table()) for _ in range(TABLES)]
        await asyncio.sleep(WARM_UP_SECONDS)
        cpu, began = stack.cpu_seconds("gunicorn", "redis-server"), monotonic()
        load.answers, load.delays = 0, []
        await asyncio.sleep(SECONDS)
        cpu, seconds = stack.cpu_seconds("gunicorn", "redis-server") - cpu, monotonic() - began
        for table in tables:
            table.cancel()
    return load.answers / cpu, load.answers / seconds, load.delays


def boardgame_io() -> float:
    """Moves per CPU-second of its server."""
    node = ["node", str(Path(__file__).parent / "peers" / "boardgame.cjs")]
    with subprocess.Popen([*node, "server"], stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        command = [*node, "clients", server.stdout.readline().strip(), str(TABLES)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as clients:
            assert clients.stdout
            marks = []
            try:
                for seconds in (WARM_UP_SECONDS, SECONDS):
                    end = monotonic() + seconds
                    moves = next(int(line) for line in clients.stdout if monotonic() > end)
                    marks.append((moves, sum(psutil.Process(server.pid).cpu_times()[:2])))
            finally:
                clients.terminate()
                server.terminate()
    return (marks[1][0] - marks[0][0]) / (marks[1][1] - marks[0][1])


def main() -> None:
    with serve() as stack:
        rounds = [(boardgame_io(), *asyncio.run(selfish(stack))[:2]) for _ in range(ROUNDS)]
        peer, ours, top = (median(figures) for figures in zip(*rounds, strict=True))
        share = stack.cpu_seconds("redis-server") / stack.cpu_seconds("gunicorn", "redis-server")
        _, rate, delays = asyncio.run(selfish(stack, TABLES / (top / 2)))
    show("boardgame.io, in memory", f"{peer:,.0f} moves per CPU-second")
    figure = f"{ours:,.0f} answers per CPU-second, {ours / peer:.2f}x"
    show("API and Redis, synced to disk", figure, "0.5x", ours >= peer / 2)
    show("Redis's share of that CPU time", f"{share:.0%}")
    show("Top load of one API process", f"{top:,.0f} answers/s")
    p99 = percentile(delays, 0.99) * 1000
    figure = f"p50 {median(delays) * 1000:.1f} ms, p99 {p99:.1f} ms"
    show(f"Answer to next decision, at {rate:,.0f} answers/s", figure, "50 ms", p99 < 50)


if __name__ == "__main__":
    main()
