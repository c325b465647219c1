"""A game as plain data (numbers, strings and lists), and back."""

from typing import Any

from engine.chance import SeededChance
from engine.deck import Deck
from engine.game import Game

STATE_FORMAT = 1


def dump(game: Game) -> list[Any]:
    """Everything but the deck and the seed. It shares lists with the game: serialise it at once."""
    assert isinstance(game.chance, SeededChance)
    asked = [(seat, *ask) for seat, ask in game.asked.items()]
    fields = [getattr(game, name) for name in game.STORED]
    return [STATE_FORMAT, game.seats, game.chance.counter, game.stack, asked, fields]


def restore(deck: Deck, seed: bytes, data: list[Any]) -> Game:
    """The game that was dumped, recording events afresh. It takes over the data's lists."""
    if data[0] != STATE_FORMAT:
        raise ValueError(f"game state has format {data[0]}; this version reads {STATE_FORMAT}")
    _, seats, counter, stack, asked, fields = data
    game = object.__new__(deck.edition.game)
    game.deck = deck
    game.seats = seats
    game.chance = SeededChance(seed, counter)
    game.stack = [tuple(step) for step in stack]
    game.asked = {seat: (number, name, tuple(step)) for seat, number, name, step in asked}
    game.events = []
    for name, value in zip(game.STORED, fields, strict=True):
        setattr(game, name, value)
    return game
