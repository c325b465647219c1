"""Uniformly random play on one core, set-up included, in turns with RLCard and OpenSpiel."""

import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random
from time import process_time
from typing import Any

from benchmarks.report import show
from engine import play
from engine.chance import SeededChance
from engine.deck import Deck
from engine.editions import EDITIONS

rng = Random(1)
ROUNDS = 100


def selfish(deck: Deck, seats: int) -> int:
    game = play.new_game(deck, seats, SeededChance(rng.randbytes(32)), record=False)
    count = 0
    while game.asked:
        seat = next(iter(game.asked))
        options = play.legal(game, seat)
        play.answer(game, seat, options[int(rng.random() * len(options))])
        count += 1
    return count


def uno(game: Any) -> int:
    (state, _), count = game.init_game(), 0
    while not game.is_over():
        options = state["legal_actions"]
        state, _ = game.step(options[int(rng.random() * len(options))])
        count += 1
    return count


def crazy_eights(game: Any) -> int:
    state, count = game.new_initial_state(), 0
    while not state.is_terminal():
        count += not state.is_chance_node()
        options = state.legal_actions()
        state.apply_action(options[int(rng.random() * len(options))])
    return count


def main() -> None:
    sys.path.append(str(Path(__file__).parent / "peers" / "python"))
    uno_game = import_module("rlcard.games.uno.game").UnoGame
    runs: dict[tuple[str, int], Callable[[], int]] = {}
    for seats in (2, 4):
        runs["RLCard UNO", seats] = partial(uno, uno_game(num_players=seats))
        peer = import_module("pyspiel").load_game("crazy_eights", {"players": seats})
        runs["OpenSpiel crazy_eights", seats] = partial(crazy_eights, peer)
        for edition in EDITIONS.values():
            runs[edition.id, seats] = partial(selfish, edition.deck, seats)
    decisions: dict[tuple[str, int], int] = defaultdict(int)
    seconds: dict[tuple[str, int], float] = defaultdict(float)
    for _ in range(ROUNDS):
        for name, run in runs.items():
            began = process_time()
            decisions[name] += sum(run() for _ in range(30))
            seconds[name] += process_time() - began
    rates = {name: decisions[name] / seconds[name] for name in runs}
    for (game, seats), rate in rates.items():
        ratio = rate / rates["RLCard UNO", seats]
        met = ratio >= 1 if game in EDITIONS else None
        show(f"{game}, {seats} seats", f"{rate:,.0f} decisions/s, {ratio:.2f}x", "1x RLCard", met)


if __name__ == "__main__":
    main()
