"""Intervals for win rates, and a sequential test between two entrants.

Games played from one deal are not independent, so the unit of evidence is the deal.
"""

from collections import Counter
from collections.abc import Iterable
from math import exp, log, sqrt
from typing import Literal, NamedTuple

Z = 1.959964
"""The normal quantile of a 95% interval."""

Verdict = Literal["first", "second", "even"]


class Estimate(NamedTuple):
    """A measured value and its 95% interval."""

    value: float
    low: float
    high: float


def win_rate(deals: Iterable[tuple[int, int]]) -> Estimate:
    """From each deal's wins and games. A game with a deal of its own is (0, 1) or (1, 1).

    It is Wilson's interval, for as many independent games as would give the spread that the deals
    have. With no games it runs from 0 to 1.
    """
    played = [(wins, games) for wins, games in deals if games]
    if not played:
        return Estimate(0.0, 0.0, 1.0)
    total = sum(games for _, games in played)
    rate = sum(wins for wins, _ in played) / total
    if total == len(played) or rate in (0, 1) or len(played) == 1:
        return _wilson(rate, len(played))
    spread = sum((wins - rate * games) ** 2 for wins, games in played) / (rate * (1 - rate))
    # A few deals can agree by luck, so one all-or-nothing deal is added to their spread.
    spread += (total / len(played)) ** 2
    return _wilson(rate, max(len(played), total * total / spread * (1 - 1 / len(played))))


def _wilson(rate: float, games: float) -> Estimate:
    pull = Z * Z / games
    centre = (rate + pull / 2) / (1 + pull)
    reach = sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull)
    low, high = max(0.0, centre - reach), min(1.0, centre + reach)
    return Estimate(rate, min(low, rate), max(high, rate))


class SequentialTest:
    """Which of two entrants wins more, judged after every deal.

    Against each claim about the true difference, it bets a share of its wealth on every deal. If
    the claim is true the bets are fair, and by Ville's inequality wealth ever grows fortyfold with
    a chance of at most 1 in 40. So the interval holds at 95% however often it is looked at.
    """

    STAKES = (0.95, 0.6, 0.3, 0.12)
    FORTUNE = 40

    def __init__(self, margin: float) -> None:
        """A difference in win rate smaller than `margin` does not matter."""
        self.margin = margin
        self._differences: Counter[float] = Counter()

    def add(self, difference: float) -> None:
        """One deal: the first entrant's win rate in it less the second's, from -1 to 1."""
        self._differences[difference] += 1

    def verdict(self) -> Verdict | None:
        """The stronger entrant, `even` if within the margin, or None if it is too soon to say."""
        if self._exceeds(0, 1):
            return "first"
        if self._exceeds(0, -1):
            return "second"
        if self._exceeds(-self.margin, 1) and self._exceeds(-self.margin, -1):
            return "even"
        return None

    def difference(self) -> Estimate:
        deals = self._differences.total()
        mean = sum(value * count for value, count in self._differences.items()) / max(deals, 1)
        return Estimate(mean, self._bound(1), -self._bound(-1))

    def _exceeds(self, claim: float, sign: int) -> bool:
        """Whether the difference, times `sign`, is surely above `claim`."""
        wealth = 0.0
        for stake in self.STAKES:
            growth = sum(
                count * log(1 - stake + stake * (1 + sign * value) / (1 + claim))
                for value, count in self._differences.items()
            )
            wealth += exp(min(growth, 50)) / len(self.STAKES)
        return wealth >= self.FORTUNE

    def _bound(self, sign: int) -> float:
        low, high = -1.0, 1.0
        for _ in range(30):
            middle = (low + high) / 2
            low, high = (middle, high) if self._exceeds(middle, sign) else (low, middle)
        return low
