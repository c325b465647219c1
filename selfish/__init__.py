"""The Python client for a Selfish server, and the interface for writing a bot."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from selfish.errors import BotError, Problem, SelfishError, Unreachable
from selfish.types import Action, Decision, Event, Game

if TYPE_CHECKING:
    from selfish.client import Client
    from selfish.runner import Runner

__all__ = [
    "Action",
    "BotError",
    "Client",
    "Decision",
    "Event",
    "Game",
    "Problem",
    "Runner",
    "SelfishError",
    "Unreachable",
]

_ON_DEMAND = {"Client": "selfish.client", "Runner": "selfish.runner"}


def __getattr__(name: str) -> Any:
    # The server's processes start in this package too, and gevent must come before httpx's `ssl`.
    if name not in _ON_DEMAND:
        raise AttributeError(f"module 'selfish' has no attribute {name!r}")
    return getattr(import_module(_ON_DEMAND[name]), name)
