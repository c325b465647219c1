"""Limits, a proxy, CORS, closed sign-up, lobby time and retention, on a service set up for them."""

from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from itertools import count

import pytest

from service.games import retention, storage
from service.times import DAY
from tests.harness import Service, wait_for
from tests.players import ME, OPEN, Player, Visitor, bot, ok, refusal, seat_all

SETTINGS = {
    "SELFISH_PROXIES": 1,
    "SELFISH_SIGNUP_KEY": "sesame",
    "SELFISH_CORS_ORIGINS": "https://app.example/",
    "SELFISH_SIGNUPS_PER_HOUR": 3,
    "SELFISH_CREATIONS_PER_MINUTE": 6,
    "SELFISH_GUESSES_PER_MINUTE": 3,
    "SELFISH_READS_PER_MINUTE": 8,
    "SELFISH_MAX_OPEN_GAMES": 3,
    "SELFISH_MAX_PLAYER_CONNECTIONS": 2,
    "SELFISH_LOBBY_SECONDS": 1,
    "SELFISH_RETENTION_DAYS": 30,
}
LIMITED = (429, "rate_limited")
_addresses = count(1)


def new_address():
    """Only ever a header's value: every request goes to loopback."""
    return {"X-Forwarded-For": f"192.0.2.{next(_addresses)}"}


@pytest.fixture(scope="module")
def service():
    with Service(webs=2, **SETTINGS) as running:
        yield running


@pytest.fixture
def sign_up(service):
    return lambda name="Ada": Player(service.url, name, headers=new_address(), signup_key="sesame")


def try_sign_up(url, headers, key="sesame"):
    with Visitor(url, headers=headers) as visitor:
        return visitor.post("/v1/players", json={"name": "Ada", "signup_key": key})


def test_the_operators_key_closes_sign_up(service):
    assert refusal(try_sign_up(service.url, new_address(), "guess")) == (403, "signup_closed")


def test_sign_ups_are_limited_by_address_across_processes(service):
    address = new_address()
    for number in range(3):
        ok(try_sign_up(service.urls[number % 2], address))
    refused = try_sign_up(service.urls[1], address)
    assert refusal(refused) == LIMITED
    assert 0 < int(refused.headers["Retry-After"]) <= 3600

    forged = {"X-Forwarded-For": f"198.51.100.7, {address['X-Forwarded-For']}"}
    assert refusal(try_sign_up(service.url, forged)) == LIMITED
    ok(try_sign_up(service.url, new_address()))


def test_one_ipv6_network_counts_as_one_address(service):
    statuses = [
        try_sign_up(service.url, {"X-Forwarded-For": f"2001:db8::{number}"}).status_code
        for number in range(4)
    ]
    assert statuses == [201, 201, 201, 429]


def test_only_wrong_invites_count_as_guesses(ada, bo):
    invite = ada.create(ME, OPEN)["invite"]
    for _ in range(4):
        ok(bo.get(f"/v1/invites/{invite}"))
    guesses = [bo.get(f"/v1/invites/{code}").status_code for code in ("2", "3", "4", invite)]
    assert guesses == [404, 404, 404, 429]


def test_open_games_and_creations_are_capped(ada):
    def create():
        return ada.post("/v1/games", json={"edition": "dungeon", "seats": [ME, OPEN]})

    games = [ok(create()) for _ in range(3)]
    assert "unfinished games" in create().json()["detail"]
    for game in games:
        ok(ada.post(f"/v1/games/{game['id']}/leave"))
    assert [create().status_code for _ in range(3)] == [201, 201, 429]


def test_a_player_over_every_limit_still_plays(service, ada):
    game = ada.create(ME, bot(), visibility="public")
    wait_for(lambda: ada.get("/v1/me").status_code == 429)
    ok(ada.get("/v1/me/decisions"))
    ok(ada.get(f"/v1/games/{game['id']}/events"))
    assert ada.play_out(game)["result"]
    with Visitor(service.url, headers=new_address()) as spectator:
        statuses = [spectator.get(f"/v1/games/{game['id']}").status_code for _ in range(9)]
    assert statuses == [200] * 8 + [429]


def test_a_connection_over_the_cap_ends_an_older_wait_and_is_not_refused(ada):
    game = ada.create(ME, OPEN)
    with ThreadPoolExecutor(3) as threads:
        waits = [threads.submit(ada.game, game, wait=60) for _ in range(3)]
        [dismissed], _ = wait(waits, return_when=FIRST_COMPLETED)
        assert dismissed.result()["status"] == "waiting"
        ok(ada.post(f"/v1/games/{game['id']}/leave"))
        statuses = sorted(each.result()["status"] for each in waits)
    assert statuses == ["finished", "finished", "waiting"]


def test_only_the_configured_origins_are_allowed(visitor):
    def preflight(origin):
        asking = {"Access-Control-Request-Method": "POST", "Origin": origin}
        asking["Access-Control-Request-Headers"] = "authorization, idempotency-key"
        return visitor.options("/v1/games", headers=asking).headers

    assert "idempotency-key" in preflight("https://app.example")["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Origin" not in preflight("https://app.example.net")
    error = visitor.get("/v1/me", headers={"Origin": "https://app.example"})
    assert "Retry-After" in error.headers["Access-Control-Expose-Headers"]


def backdate(service, game, days):
    def change(table):
        table.record.finished -= days * DAY
        table.changed = True

    storage.change(service.store, game["id"], change)
    retention.schedule(service.store)


def traces(service, game):
    sets = service.redis.scan_iter(_type="zset", count=1000)
    members = [member for key in sets for member in service.redis.zrange(key, 0, -1)]
    found = [*service.redis.keys("*"), *members]
    return [each for each in found if game["id"].encode() in each]


def test_an_unfilled_lobby_is_cancelled_and_later_leaves_nothing(service, ada):
    game = ada.create(ME, OPEN, clock={"turn_seconds": 1}, visibility="public")
    assert ada.game(game, wait=45)["result"]["reason"] == "cancelled"
    assert traces(service, game)
    backdate(service, game, 2)
    wait_for(lambda: not traces(service, game))
    assert service.redis.keys(f"*{game['invite']}") == []


def test_finished_games_go_only_after_the_retention_time(service, ada, bo):
    recent, old = (ada.resign(seat_all([ada, bo])) for _ in range(2))
    backdate(service, recent, 29)
    backdate(service, old, 31)
    wait_for(lambda: not traces(service, old))
    assert [game["id"] for game in ok(bo.get("/v1/me/games"))["items"]] == [recent["id"]]
