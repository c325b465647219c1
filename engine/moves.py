"""A game's log. With the deck and the seed, its moves are the whole game."""

from typing import NamedTuple

from engine import play
from engine.actions import action_id
from engine.game import Game
from engine.steps import Action

FORFEIT = "forfeit"
ABANDON = "abandon"


class Move(NamedTuple):
    seat: int | None
    """None for `abandon`."""
    action: str
    """An action's id, `forfeit` or `abandon`."""
    by: str
    """`player`, `bot`, `auto_react`, `deadline` or `service`."""


class IllegalMove(ValueError):  # noqa: N818
    def __init__(self, message: str, legal: list[str]) -> None:
        super().__init__(message)
        self.legal = legal


def make_move(game: Game, move: Move) -> None:
    """Check a move and make it. An illegal one changes nothing."""
    seat, action, by = move
    if game.reason:
        raise IllegalMove("the game is already over", [])
    if seat is None:
        if action != ABANDON:
            raise IllegalMove(f"{action!r} needs a seat", [])
        play.abandon(game)
    elif action == FORFEIT and (by != "deadline" or seat in game.asked):
        if not 0 <= seat < game.seats or game.forfeited[seat]:
            raise IllegalMove(f"seat {seat} is not in the game", [])
        _note_expiry(game, seat, by)
        play.forfeit(game, seat, "deadline" if by == "deadline" else "resigned")
    else:
        chosen = find_action(game, seat, action)
        _note_expiry(game, seat, by)
        play.answer(game, seat, chosen)


def find_action(game: Game, seat: int, wanted: str) -> Action:
    """The legal action with an id."""
    if seat not in game.asked:
        raise IllegalMove(f"nothing is asked of seat {seat}", [])
    options = play.legal(game, seat)
    for option in options:
        if action_id(game.deck, option) == wanted:
            return option
    legal = [action_id(game.deck, option) for option in options]
    raise IllegalMove(f"{wanted!r} is not one of seat {seat}'s actions: {', '.join(legal)}", legal)


def _note_expiry(game: Game, seat: int, by: str) -> None:
    if by == "deadline":
        game.emit("decision_expired", seat, play.decision_kind(game, seat))
