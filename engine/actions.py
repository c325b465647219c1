"""Actions as clients get them: an id, typed fields and a label."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from engine.deck import Deck
from engine.steps import NONE, Action
from engine.turn import ADVANCE_COST, STAY_COST

Names = Sequence[str]


class ActionType(NamedTuple):
    """Each function takes the deck and the action's two numbers."""

    id: Callable[[Deck, int, int], str]
    label: Callable[[Deck, int, int, Names], str]
    fields: Callable[[Deck, int, int], dict[str, Any]] = lambda *_: {}


def plain(name: str, label: str) -> ActionType:
    return ActionType(lambda *_: name, lambda *_: label)


def on_seat(name: str, verb: str) -> ActionType:
    return ActionType(
        lambda deck, target, _: f"{name}:{target}",
        lambda deck, target, _, names: f"{verb} {names[target]}",
        lambda deck, target, _: {"target": target},
    )


def _on_face(name: str) -> ActionType:
    return ActionType(
        lambda deck, face, _: ":".join([name, *(str(v) for v in deck.show(face).values() if v)]),
        lambda deck, face, _, names: f"{name.capitalize()} {deck.name(face)}",
        lambda deck, face, _: deck.show(face),
    )


def _paid(name: str, cost: int) -> ActionType:
    return ActionType(
        lambda deck, *_: deck.edition.words[name],
        lambda deck, *_: f"{deck.edition.words[name].capitalize()} ({deck.supply(cost)})",
    )


def _play_id(deck: Deck, card: int, target: int) -> str:
    # Never a bare card id, which a custom deck could make the same as another action's.
    return f"play:{deck.cards[card].id}" if target == NONE else f"{deck.cards[card].id}:{target}"


def _play_label(deck: Deck, card: int, target: int, names: Names) -> str:
    return f"Play {deck.cards[card].name}" + ("" if target == NONE else f" on {names[target]}")


def _play_fields(deck: Deck, card: int, target: int) -> dict[str, Any]:
    return {"card": deck.cards[card].id} | ({} if target == NONE else {"target": target})


ACTION_TYPES = {
    "play": ActionType(_play_id, _play_label, _play_fields),
    "react": ActionType(_play_id, _play_label, _play_fields),
    "stay": _paid("stay", STAY_COST),
    "advance": _paid("advance", ADVANCE_COST),
    "pass": plain("pass", "Pass"),
    "take": _on_face("take"),
    "pick": _on_face("pick"),
    "target": on_seat("target", "Choose"),
}


def action_id(deck: Deck, action: Action) -> str:
    return ACTION_TYPES[action[0]].id(deck, action[1], action[2])


def describe(deck: Deck, action: Action, names: Names) -> dict[str, Any]:
    name, first, second = action
    kind = ACTION_TYPES[name]
    return {
        "id": kind.id(deck, first, second),
        "type": name,
        **kind.fields(deck, first, second),
        "label": kind.label(deck, first, second, names),
    }
