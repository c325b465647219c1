"""The fields that only a Shipwrecked deck has."""

from typing import Any

from engine.fields import Fields


def read_card(card: Fields, deck: dict[str, Any], is_path: bool) -> None:
    if is_path and card.has("icons") and card.clean["count"]:
        card.number("icons", 0, card.clean["count"])
    elif is_path:
        card.clean["icons"] = 0
