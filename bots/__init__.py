"""The built-in bots. Each sees only what its seat may know."""

from bots.builtin import BOTS, Bot, choose

__all__ = ["BOTS", "Bot", "choose"]
