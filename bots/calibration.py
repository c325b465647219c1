"""Checks the statistics on made-up games of known odds: `python -m bots.calibration`."""

from collections import Counter
from random import Random

from bots.statistics import SequentialTest, win_rate

MARGIN = 0.02


def coverage(rate: float, deals: int, alike: float, trials: int) -> float:
    """How often the interval holds the true rate, with four games to a deal.

    `alike` is the share of deals whose games all end the same way. If it is negative, it is the
    share in which one seat's cards decide the game, so that rotation gives each entrant one win.
    """
    rng, held = Random(0), 0

    def wins() -> int:
        if rng.random() >= abs(alike):
            return sum(rng.random() < rate for _ in range(4))
        return 4 * (rng.random() < rate) if alike > 0 else 1

    truth = rate if alike >= 0 else rate + alike * (rate - 0.25)
    for _ in range(trials):
        _, low, high = win_rate([(wins(), 4) for _ in range(deals)])
        held += low <= truth <= high
    return held / trials


def verdicts(difference: float, margin: float, trials: int) -> tuple[Counter[str], float]:
    """How the sequential test ends, and its mean number of games, with eight games to a deal."""
    rng, endings, games = Random(0), Counter[str](), 0
    odds = [0.25 + difference / 2, 0.25 - difference / 2, 0.5]
    for _ in range(trials):
        test, verdict = SequentialTest(margin), None
        while verdict is None:
            test.add(sum(rng.choices([1, -1, 0], odds, k=8)) / 8)
            games, verdict = games + 8, test.verdict()
        endings[verdict] += 1
    return endings, games / trials


if __name__ == "__main__":
    for deals in (5, 25, 250):
        shares = [
            coverage(rate, deals, alike, 2000)
            for rate in (0.05, 0.25, 0.6)
            for alike in (-0.8, 0, 0.3, 1)
        ]
        print(f"{deals} deals: coverage from {min(shares):.1%} to {max(shares):.1%}", flush=True)
    for difference in (0, MARGIN, 0.05, 0.2):
        endings, games = verdicts(difference, MARGIN, 200)
        print(f"difference {difference}: {dict(endings)} after {games:,.0f} games", flush=True)
