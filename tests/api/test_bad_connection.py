"""A client whose connection is cut at random points loses nothing and doubles nothing."""

import json
import random
import socket
import socketserver
from contextlib import contextmanager, suppress
from functools import partial
from select import select
from threading import Thread

import httpx

from tests.players import ME, Visitor, bot, ok, together
from tests.streams import messages


@contextmanager
def bad_connection(port):
    """A proxy that hangs up on each connection after a random number of bytes, either way."""
    rng, cuts = random.Random(4), []

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            budget = int(rng.expovariate(1 / 5000))
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as server:
                other = {self.request: server, server: self.request}
                while data := (source := select(list(other), [], [])[0][0]).recv(4096):
                    other[source].sendall(data[:budget])
                    if (budget := budget - len(data)) <= 0:
                        cuts.append("response" if source is server else "request")
                        return

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.daemon_threads = True
        Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{proxy.server_address[1]}", cuts
        proxy.shutdown()


def insist(request):
    while True:
        with suppress(httpx.TransportError):
            return ok(request())


def play(phone, game):
    """The events that came with the replies, and the actions that were chosen."""
    rng, path = random.Random(game["id"]), f"/v1/games/{game['id']}"
    events, chosen = [], []
    game = game | {"decision": None, "status": "active"}
    while game["status"] != "finished":
        query = {"wait": 25, "after": len(events)}
        request = partial(phone.get, path, params=query)
        if decision := game["decision"]:
            chosen.append(rng.choice(decision["actions"])["id"])
            answer = {"decision": decision["id"], "action": chosen[-1]}
            request = partial(phone.post, f"{path}/actions", json=answer, params=query)
        game = insist(request)
        events += game["events"]
    return events, chosen


def follow(phone, game):
    events = []
    while True:
        resume = {"Last-Event-ID": str(events[-1]["seq"])} if events else {}
        with (
            suppress(httpx.TransportError),
            phone.stream("GET", f"/v1/games/{game['id']}/stream", headers=resume) as response,
        ):
            for message in messages(response):
                if message.get("event") == "end":
                    return events
                events += [json.loads(message["data"])] if "data" in message else []


def test_games_finish_with_no_event_lost_or_doubled(ada):
    with (
        bad_connection(ada.base_url.port) as (url, cuts),
        Visitor(url, headers=ada.headers) as phone,
    ):
        games = [
            insist(partial(
                phone.post, "/v1/games", headers={"Idempotency-Key": f"{edition} {number}"},
                json={"edition": edition, "seats": [ME, bot(), bot()], "seed": f"cut {number}"},
            ))
            for edition in ("shipwrecked", "dungeon")
            for number in range(2)
        ]  # fmt: skip
        outcomes = together(
            *(partial(job, phone, game) for job in (play, follow) for game in games)
        )

    assert set(cuts) == {"request", "response"}
    assert len(ok(ada.get("/v1/me/games"))["items"]) == len(games)
    for game, (polled, chosen), streamed in zip(games, outcomes[:4], outcomes[4:], strict=True):
        assert polled == streamed == ada.events(game)
        actions = ok(ada.get(f"/v1/games/{game['id']}/replay"))["actions"]
        assert [each["action"] for each in actions if each["seat"] == 0] == chosen
