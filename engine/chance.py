"""Where a game's shuffles and rolls come from."""

from functools import lru_cache
from hashlib import sha256, shake_256
from operator import mod
from random import Random
from struct import unpack
from typing import Protocol


class Chance(Protocol):
    def below(self, bound: int) -> int:
        """A number from 0 to `bound` - 1."""

    def shuffle(self, cards: list[int]) -> None: ...

    def clone(self) -> "Chance": ...


class SeededChance:
    """Chance that anyone who learns the seed can check, in any language.

    Each use reads big-endian 32-bit words from SHAKE-256(seed + 8-byte counter).
    """

    __slots__ = ("counter", "seed")

    def __init__(self, seed: bytes, counter: int = 0) -> None:
        self.seed = seed
        self.counter = counter

    def _words(self, count: int) -> bytes:
        stream = shake_256(self.seed + self.counter.to_bytes(8, "big"))
        self.counter += 1
        return stream.digest(4 * count)

    def below(self, bound: int) -> int:
        return int.from_bytes(self._words(1), "big") % bound

    def shuffle(self, cards: list[int]) -> None:
        words = unpack(f">{len(cards)}I", self._words(len(cards)))
        for place, other in enumerate(map(mod, words, range(1, len(cards) + 1))):
            cards[place], cards[other] = cards[other], cards[place]

    def clone(self) -> "SeededChance":
        return SeededChance(self.seed, self.counter)


class FastChance:
    """Chance for playouts. Clones share the generator, so each has a different future."""

    __slots__ = ("_random",)

    def __init__(self, rng: Random) -> None:
        self._random = rng.random

    def below(self, bound: int) -> int:
        return int(self._random() * bound)

    def shuffle(self, cards: list[int]) -> None:
        random = self._random
        cards.sort(key=lambda _: random())

    def clone(self) -> "FastChance":
        return self


class NoChance:
    """Stands where the seed was in a game as one seat sees it."""

    def below(self, bound: int) -> int:
        raise LookupError("a seat's view has no chance in it: give the game a FastChance first")

    def shuffle(self, cards: list[int]) -> None:
        self.below(len(cards))

    def clone(self) -> "NoChance":
        return self


def seed_from_text(text: str) -> bytes:
    return sha256(text.encode()).digest()


@lru_cache(maxsize=4096)
def seed_hash(seed: bytes) -> str:
    return sha256(seed).hexdigest()
