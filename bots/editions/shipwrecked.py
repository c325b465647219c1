"""Shipwrecked's own judgement: the raft, and where to send the sharks."""

from typing import cast

from bots.tactics import ROW, Tactics
from engine.deck import COMPASS_BITS, HEADINGS, Deck
from engine.editions.shipwrecked.ocean import Shipwrecked
from engine.game import Game, from_space, to_space
from engine.steps import Action, Step


class Castaway(Tactics):
    def __init__(self, deck: Deck) -> None:
        super().__init__(deck)
        self.answers |= {"steer_sharks": self.steer, "bait": self.bait}

    def wins_by_advancing(self, game: Game, seat: int) -> bool:
        return game.row[seat] + 1 == game.goal

    def presses_on(self, game: Game, seat: int) -> bool:
        ahead = to_space(game.lane[seat], game.row[seat] + 1)
        bites = cast("Shipwrecked", game).sharks.count(ahead)
        return self.supply(game, seat) - 2 - bites >= self.reserve

    def unaimed(self, game: Game, seat: int, card: int, effect: str, amount: int) -> float:
        if effect == "forward" and game.row[seat] + 1 == game.goal:
            return 10 * ROW
        if effect == "raft_closer":
            lead = game.row[seat] - max(game.row[other] for other in game.opponents(seat))
            return ROW if lead > 0 or game.row[seat] + 1 == game.goal else -ROW
        if effect == "bait":
            return 0.3 if cast("Shipwrecked", game).sharks else 0.0
        return super().unaimed(game, seat, card, effect, amount)

    def _bites(self, game: Game, seat: int) -> dict[tuple[int, int], float]:
        """What it is worth to `seat` that a shark comes to a space, for the spaces that matter."""
        worth = {}
        for castaway in game.living(seat):
            bite = -self.need(game, seat) if castaway == seat else self.menace(game, castaway)
            lane, row = game.lane[castaway], game.row[castaway]
            worth[lane, row] = bite
            worth[lane, row + 1] = 0.6 * bite
        return worth

    def steer(self, game: Game, seat: int, options: list[Action], waiting: Step) -> Action:
        bites = self._bites(game, seat)
        # Each pick revealed before ours makes the sharks' places less certain.
        sure = 0.5 ** game.living(waiting[1]).index(seat)
        by_compass = [0.0] * len(HEADINGS)
        for lane, row in map(from_space, cast("Shipwrecked", game).sharks):
            for point, (across, along) in enumerate(HEADINGS):
                by_compass[point] += sure * bites.get((lane + across, row + along), 0.0)
        costs = [
            value - by_compass[option[1] & COMPASS_BITS]
            for value, option in zip(self.values(game, seat, options), options, strict=True)
        ]
        return options[costs.index(min(costs))]

    def bait(self, game: Game, seat: int, options: list[Action], waiting: Step) -> Action:
        bites = self._bites(game, seat)

        def worth(space: int) -> float:
            lane, row = from_space(space)
            away = abs(lane - game.lane[seat]) + abs(row - game.row[seat])
            return bites.get((lane, row), 0.0) + 0.05 * min(away, 3)

        now = [worth(space) for space in cast("Shipwrecked", game).sharks]
        return max(options, key=lambda option: worth(option[2]) - now[option[1]])
