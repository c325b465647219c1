"""Whole games, sampled so that a seat could not tell them from the one that it is in."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bots.editions import tactics_for
from bots.memory import Memory
from engine.chance import FastChance
from engine.deck import FACE_DOWN, HALVED
from engine.game import Event, Game
from engine.steps import NONE


class _Unseen(NamedTuple):
    slot: int
    holder: int
    """NONE for the draw pile."""
    kept: bool
    """Its holder has had the chance to play it."""


class Worlds:
    def __init__(self, seen: Game, events: Sequence[Event]) -> None:
        """`seen` is the game as one seat sees it, and `events` are redacted for that seat."""
        self.seen = seen
        deck = seen.deck
        memory = Memory(deck, seen.seats, events)
        visible = [*seen.discards, seen.playing]
        self.hidden: list[_Unseen] = []
        for seat, (hand, pick) in enumerate(zip(seen.hands, seen.picks, strict=True)):
            held = hand if pick is None else [*hand, pick]
            visible += held
            if unseen := held.count(NONE):
                slots = memory.hands[seat]
                if len(slots) != unseen:
                    slots = [memory.anything] * unseen
                kept = memory.kept[seat]
                self.hidden += [_Unseen(slot, seat, n < kept) for n, slot in enumerate(slots)]
        if memory.pile != memory.anything:
            self.hidden += [_Unseen(memory.pile, NONE, False)] * len(seen.draw_pile)
        self.hidden.sort(key=lambda each: each.slot.bit_count())
        # A half-used double is one of the deck's whole ones.
        self.fits = [(slot | slot >> HALVED & memory.doubles) for slot, _, _ in self.hidden]
        self.faces = _without(deck.faces, [face & ~HALVED for face in visible if face != NONE])
        tempting = tactics_for(deck).tempting
        self.tempting = {
            face
            for face in self.faces
            if any(name in tempting for name, _ in deck.card_of[face].effects)
        }
        laid = [tile & ~FACE_DOWN for lane in seen.path for tile in lane if tile != NONE]
        self.tiles = _without(deck.tiles, laid + seen.path_discards)

    def sample(self, rng: Random) -> Game:
        world = self.seen.clone()
        chance = world.chance = FastChance(rng)
        spare = self.faces[:]
        placed: list[int] = []

        def fill(place: int, tried: set[int]) -> bool:
            """Give a slot a spare card, or else one from a slot that can be filled again."""
            fits = self.fits[place]
            if fitting := [face for face in spare if fits >> face & 1]:
                face = fitting[chance.below(len(fitting))]
                # A card that is usually played at once is unlikely to have been kept.
                if self.hidden[place].kept and face in self.tempting:
                    face = fitting[chance.below(len(fitting))]
                placed[place] = face
                spare.remove(face)
                return True
            tried.add(place)
            for other, face in enumerate(placed):
                if other not in tried and fits >> face & 1 and fill(other, tried):
                    placed[place] = face
                    return True
            return False

        for place in range(len(self.fits)):
            placed.append(NONE)
            if not fill(place, set()):
                raise ValueError("the events do not belong to this game")
        dealt: dict[int, list[int]] = {NONE: spare}
        for (slot, holder, _), face in zip(self.hidden, placed, strict=True):
            dealt.setdefault(holder, []).append(face if slot >> face & 1 else face | HALVED)
        for holder, faces in dealt.items():
            chance.shuffle(faces)
            if holder == NONE:
                world.draw_pile = faces
                continue
            if world.picks[holder] == NONE:
                world.picks[holder] = faces.pop()
            if faces:
                world.hands[holder] = faces
        world.path_pile = self.tiles[:]
        chance.shuffle(world.path_pile)
        tactics_for(world.deck).imagine(world)
        return world


def _without(cards: list[int], gone: list[int]) -> list[int]:
    return list((Counter(cards) - Counter(gone)).elements())
