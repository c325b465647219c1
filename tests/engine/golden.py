"""Playthroughs as text. After a deliberate change of rules: python -m tests.engine.golden"""

from hashlib import sha256
from pathlib import Path

from engine import play
from engine.actions import action_id
from engine.chance import SeededChance, seed_from_text
from engine.editions import EDITIONS
from engine.events import render
from tests.engine.position import NAMES

FOLDER = Path(__file__).with_name("playthroughs")


def playthrough(edition):
    deck = EDITIONS[edition].deck
    others = "".join(_transcript(deck, 2 + n % 4, f"more {n}", _fields) for n in range(60))
    return (
        f"Deck {deck.id}\n"
        + _transcript(deck, 4, "golden", lambda event: event["text"])
        + f"\nSixty more games, by their events' fields: {sha256(others.encode()).hexdigest()}\n"
    )


def _fields(event):
    return repr(sorted((key, value) for key, value in event.items() if key != "text"))


def _transcript(deck, seats, seed, write):
    game = play.new_game(deck, seats, SeededChance(seed_from_text(seed)))
    chooser = SeededChance(seed_from_text(f"choices of {seed}"))
    lines = []
    while True:
        lines += [f"    {write(render(event, 0, deck, NAMES))}" for event in game.events]
        game.events.clear()
        if game.reason:
            return "\n".join(lines)
        seat = min(game.asked)
        options = play.legal(game, seat)
        chosen = options[chooser.below(len(options))]
        ids = [action_id(deck, each).join("[]" if each == chosen else ("", "")) for each in options]
        lines.append(f"{NAMES[seat]}: {' '.join(ids)}")
        play.answer(game, seat, chosen)


if __name__ == "__main__":
    for edition in EDITIONS:
        (FOLDER / f"{edition}.txt").write_text(playthrough(edition), encoding="utf-8")
