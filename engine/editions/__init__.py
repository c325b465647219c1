"""The editions, by id. Importing this registers every step, effect, question and event."""

from engine.editions.dungeon import DUNGEON
from engine.editions.shipwrecked import SHIPWRECKED

EDITIONS = {edition.id: edition for edition in (SHIPWRECKED, DUNGEON)}
