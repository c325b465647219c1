"""Each edition's own judgement, by the edition's id."""

from functools import lru_cache

from bots.editions.dungeon import Hero
from bots.editions.shipwrecked import Castaway
from bots.tactics import Tactics
from engine.deck import Deck

TACTICS: dict[str, type[Tactics]] = {"shipwrecked": Castaway, "dungeon": Hero}


@lru_cache(maxsize=64)
def tactics_for(deck: Deck) -> Tactics:
    return TACTICS.get(deck.edition.id, Tactics)(deck)
