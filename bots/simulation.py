"""Many games over many processes, with results that depend on the seed alone."""

import os
import signal
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from multiprocessing import get_context, parent_process
from threading import Thread
from time import perf_counter
from typing import Any

from bots.table import Entrant, Outcome, play_game
from engine.deck import Deck
from engine.editions import EDITIONS

BATCH_SECONDS = 0.1
"""Long enough to hide the cost of messages, and short enough to stop promptly."""

Seating = tuple[int, ...]


def rotations(seating: Sequence[int]) -> list[Seating]:
    return [(*seating[shift:], *seating[:shift]) for shift in range(len(seating))]


@dataclass(frozen=True)
class Simulation:
    deck_spec: dict[str, Any]
    entrants: Sequence[Entrant]
    seatings: Sequence[Seating]
    """Each deal is played once from each of these."""
    games: int
    """If they do not fill the last deal, it is cut short."""
    seed: str

    @cached_property
    def deck(self) -> Deck:
        return Deck(EDITIONS[self.deck_spec["edition"]], self.deck_spec)

    @property
    def deals(self) -> int:
        return -(-self.games // len(self.seatings))

    def play_deal(self, deal: int) -> list[Outcome]:
        seed = sha256(f"{deal} {self.seed}".encode(errors="surrogatepass")).digest()
        before = deal * len(self.seatings)
        return [
            play_game(self.deck, self.entrants, seating, seed, number)
            for number, seating in enumerate(self.seatings[: self.games - before], before + 1)
        ]

    def run(self, jobs: int) -> Generator[list[Outcome], None, None]:
        """Each deal's games, in order. Close the generator to stop early."""
        jobs = min(jobs, self.deals)
        if jobs == 1:
            yield from map(self.play_deal, range(self.deals))
            return
        fields = self.deck_spec, self.entrants, self.seatings, self.games, self.seed
        # Forking would copy the locks of the caller's threads, a progress bar's among them.
        pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker, fields)
        pending: deque[Future[_Batch]] = deque()
        sent, size = 0, 1
        try:
            while sent < self.deals or pending:
                while sent < self.deals and len(pending) < 4 * jobs:
                    batch = range(sent, min(sent + size, self.deals))
                    pending.append(pool.submit(_play_batch, batch))
                    sent = batch.stop
                deals, seconds, error = pending.popleft().result()
                yield from deals
                if error:
                    raise error
                size = max(1, min(2 * size, int(BATCH_SECONDS * len(deals) / seconds)))
        finally:
            pool.shutdown(cancel_futures=True)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


_Batch = tuple[list[list[Outcome]], float, Exception | None]
_simulation: Simulation


def _start_worker(*fields: Any) -> None:
    global _simulation
    _simulation = Simulation(*fields)
    # Ctrl-C reaches every process: end at once and leave the talking to the parent.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _play_batch(batch: range) -> _Batch:
    started, deals, failure = perf_counter(), [], None
    try:
        for deal in batch:
            deals.append(_simulation.play_deal(deal))  # noqa: PERF401
    except Exception as error:
        # The deals before it still count, or a run's end would depend on the size of its batches.
        failure = error
    return deals, max(perf_counter() - started, 1e-6), failure
