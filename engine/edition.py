"""What the core needs to know of an edition."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any

from engine.deck import Deck
from engine.fields import Fields
from engine.game import Game


@dataclass(frozen=True)
class Edition:
    id: str
    name: str
    description: str
    game: type[Game]
    has_compasses: bool
    words: dict[str, str]
    """Its own words for what all editions have, for prompts, labels and events."""
    read_settings: Callable[[Fields, dict[str, Any]], None] = lambda *_: None
    """Checks its own top-level fields of a deck file, given the built-in deck's as defaults."""
    read_card: Callable[[Fields, dict[str, Any], bool], None] = lambda *_: None
    """Checks its own fields of a card, given the deck's settings and whether it is a path card."""

    @cached_property
    def deck_file(self) -> str:
        return (files("engine.editions") / self.id / "deck.toml").read_text(encoding="utf-8")

    @cached_property
    def deck(self) -> Deck:
        """The built-in deck."""
        return Deck(self, tomllib.loads(self.deck_file))
