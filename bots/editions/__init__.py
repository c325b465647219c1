"""Each edition's own judgement, by the edition's id."""

from functools import lru_cache

from bots.editions.dungeon import Hero, Lurker
from bots.editions.shipwrecked import Castaway
from bots.tactics import Tactics
from engine.deck import Deck

TACTICS: dict[str, type[Tactics]] = {"shipwrecked": Castaway, "dungeon": Hero}
PLANS: dict[str, type[Tactics]] = {"dungeon": Lurker}
"""How search means to play its own seat, where that does better against `TACTICS` than they do."""


@lru_cache(maxsize=64)
def tactics_for(deck: Deck) -> Tactics:
    return TACTICS.get(deck.edition.id, Tactics)(deck)


@lru_cache(maxsize=64)
def plan_for(deck: Deck) -> Tactics:
    plan = PLANS.get(deck.edition.id)
    return plan(deck) if plan else tactics_for(deck)
