"""Playing all of an account's games on a server with one bot function."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from threading import Event as Flag
from time import monotonic

from selfish.asking import Choose, ask
from selfish.client import Client
from selfish.connection import is_passing, new_key, pause_after
from selfish.errors import BotError, Problem, SelfishError, Unreachable
from selfish.types import Event, Game

log = logging.getLogger("selfish.bot")

Seek = Callable[[str], Game]
"""Gets one more game. It is given an idempotency key, which stays the same when it is retried."""

OVERTAKEN = ("decision_expired", "already_answered", "unknown_decision", "game_over", "not_found")
RESYNC_SECONDS = 60
FRESH_SECONDS = 0.25
"""A busy bot still looks at its inbox this often, in case something more urgent has come."""
REMEMBERED_ENDINGS = 10_000


@dataclass
class Score:
    games: int = 0
    wins: int = 0
    faults: int = 0
    """Decisions at which the bot raised or answered illegally, so that the default was played."""


class Runner:
    """It needs nothing that the server does not keep, so either side may restart at any time.

    `choose` is called from one thread, for the most urgent decision first. Progress is logged to
    `selfish.bot`.
    """

    def __init__(
        self,
        client: Client,
        choose: Choose,
        *,
        seek: Seek | None = None,
        games: int | None = None,
        at_once: int = 4,
        poll_seconds: float = 25,
    ) -> None:
        """With `seek`, it gets new games while it has fewer than `at_once`.

        With `games`, it stops when it has finished that many and has no other.
        """
        self.client = client
        self.choose = choose
        self.seek = seek
        self.games = games
        self.at_once = at_once
        self.poll_seconds = poll_seconds
        self.score = Score()
        self.unfinished: set[str] = set()
        self._stopping = Flag()
        self._asking: dict[str, Game] = {}
        self._events: dict[str, list[Event]] = {}
        self._ended: dict[str, None] = {}
        self._lobby: str | None = None
        self._since: str | None = None
        self._key = new_key()
        self._resync_at = self._poll_at = self._seek_at = 0.0

    def stop(self) -> None:
        """Make `run` return after the request that it is making. Any thread may call this."""
        self._stopping.set()

    def run(self) -> Score:
        """Play until done or stopped. It waits out an outage, and raises any other refusal."""
        failures = 0
        try:
            while not self._stopping.is_set():
                try:
                    if monotonic() >= self._resync_at:
                        self._resync()
                    if self._done():
                        break
                    # After a failure, do not wait long to say that the server is back.
                    self._step(0 if failures else self.poll_seconds)
                except (Problem, Unreachable) as error:
                    if isinstance(error, Problem) and error.status < 500 and not is_passing(error):
                        raise
                    if not failures:
                        log.warning("%s Trying again until it works.", error)
                    self._stopping.wait(pause_after(error, failures))
                    failures, self._resync_at = failures + 1, 0
                else:
                    if failures:
                        log.info("The server answers again.")
                    failures = 0
        finally:
            self._leave_lobby()
        return self.score

    def _done(self) -> bool:
        return self.games is not None and self.score.games >= self.games and not self.unfinished

    def _wants_a_game(self) -> bool:
        count = len(self.unfinished)
        enough = self.games is not None and self.score.games + count >= self.games
        # Quick match would only seat it in the same lobby again.
        return not enough and count < self.at_once and self._lobby is None

    def _step(self, wait: float) -> None:
        if self.seek and self._wants_a_game():
            if monotonic() >= self._seek_at:
                self._seek(self.seek)
                return
            wait = min(wait, max(0.0, self._seek_at - monotonic()))
        if not self._asking:
            self._poll(wait)
        elif monotonic() >= self._poll_at:
            self._poll(0)
        if self._asking:
            game_id = min(self._asking.values(), key=_deadline)["id"]
            try:
                self._answer(self._asking.pop(game_id))
            except Problem as problem:
                if problem.code not in OVERTAKEN:
                    raise
                log.warning("In game %s, the answer came too late: %s", game_id, problem)

    def _seek(self, seek: Seek) -> None:
        try:
            game = seek(self._key)
        except Problem as problem:
            if problem.code != "rate_limited":
                raise
            # The games that it has must not wait for this.
            log.warning("%s", problem)
            self._seek_at = monotonic() + (problem.retry_after or 1)
            return
        self._key = new_key()
        if game["status"] == "waiting":
            self._lobby = game["id"]
        self._note(game)

    def _poll(self, wait: float) -> None:
        page = self.client.inbox(wait=wait, since=self._since)
        while True:
            for game in page["items"]:
                self._note(game)
            if page["next"] is None:
                break
            page = self.client.inbox(cursor=page["next"])
        self._since, self._poll_at = page["since"], monotonic() + FRESH_SECONDS

    def _resync(self) -> None:
        """Start afresh from the server's word, which may even have been restored from a backup."""
        self._since = None
        self._asking.clear()
        # The inbox first: its token then covers the end of every game that is listed after it.
        self._poll(0)
        unlisted = set(self.unfinished)
        for status in ("waiting", "active"):
            for game in self.client.my_games(status=status):
                unlisted.discard(game["id"])
                self._note(game)
        for game_id in unlisted:
            try:
                self._note(self.client.game(game_id))
            except Problem as problem:
                if problem.code != "not_found":
                    raise
                self._forget(game_id)
        self._resync_at = monotonic() + RESYNC_SECONDS

    def _note(self, game: Game) -> None:
        """Take in a game's latest state."""
        game_id = game["id"]
        if game["you"] is None or game["status"] == "finished":
            self._forget(game_id)
            self._count(game)
            return
        self.unfinished.add(game_id)
        if game_id == self._lobby and game["status"] != "waiting":
            self._lobby = None
        known, new = self._events.setdefault(game_id, []), game.pop("events", [])
        if new and new[0]["seq"] <= len(known) + 1:
            known[new[0]["seq"] - 1 :] = new
        if game["decision"]:
            self._asking[game_id] = game
        else:
            self._asking.pop(game_id, None)

    def _forget(self, game_id: str) -> None:
        self.unfinished.discard(game_id)
        self._asking.pop(game_id, None)
        self._events.pop(game_id, None)
        if game_id == self._lobby:
            self._lobby = None

    def _count(self, game: Game) -> None:
        you, result = game["you"], game["result"]
        if not (you and result and result["ranks"]) or game["id"] in self._ended:
            return
        self._ended[game["id"]] = None
        if len(self._ended) > REMEMBERED_ENDINGS:
            del self._ended[next(iter(self._ended))]
        won, score = result["winner"] == you["seat"], self.score
        score.games += 1
        score.wins += won
        outcome = f"{'Won' if won else 'Lost'} {game['id']} ({result['reason']})"
        log.info("%s. Wins so far: %d of %d.", outcome, score.wins, score.games)

    def _answer(self, game: Game) -> None:
        game_id, seq, decision = game["id"], game["seq"], game["decision"]
        assert decision is not None
        decision_id, default = decision["id"], decision["default"]
        events = self._events[game_id]
        if len(events) != seq:
            self._note(self.client.game(game_id, after=len(events) if len(events) < seq else 0))
            return
        try:
            action = ask(self.choose, game, events)
        except BotError as error:
            self.score.faults += 1
            action = default
            log.error("%s\nPlaying the default, %s.", error, action)
        self._note(self.client.answer(game_id, decision_id, action, after=seq))

    def _leave_lobby(self) -> None:
        """Or a game would start without the bot, and be lost by forfeit."""
        if self._lobby:
            with suppress(SelfishError):
                self.client.leave(self._lobby)
                self._forget(self._lobby)


def _deadline(game: Game) -> str:
    return game["decision"]["deadline"] if game["decision"] else ""
