"""Metrics and logs, from two machines' worth of API processes."""

import json
import socket

import pytest

from api.app import create_app
from service.settings import Settings
from tests.harness import Service, wait_for
from tests.operations.tools import METRICS_KEY, scrape, status
from tests.players import ME, OPEN, Player, Visitor, bot, ok, refusal, together


@pytest.fixture(scope="module")
def service():
    settings = {"SELFISH_ACCESS_LOG": "on", "SELFISH_LOG_LEVEL": "debug"}
    running = Service(webs=2, SELFISH_METRICS_KEY=METRICS_KEY, SELFISH_SLOW_WORKERS=0, **settings)
    running.commands["web1"][:0] = ["env", "SELFISH_WEB_PROCESSES=2"]
    with running:
        yield running


def test_metrics_need_the_key(service, ada, visitor):
    for client in (visitor, ada):
        assert refusal(client.get("/metrics")) == (401, "unauthenticated")
    for wrong in (METRICS_KEY, f"Basic {METRICS_KEY}", "Bearer é".encode()):
        assert visitor.get("/metrics", headers={"Authorization": wrong}).status_code == 401


def test_without_a_key_there_are_no_metrics():
    client = create_app(Settings(redis_url="unix:///nowhere")).test_client()
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


def test_every_process_reports_the_requests_of_all(service):
    def ask(url):
        with Visitor(url) as client:
            return [client.get(path) for path in ("/v1/bots", "/v1/editions/none", "/some/path")]

    wait_for(lambda: status(service.store)["roles"]["api"]["processes"] == 3, "all three")
    together(*(lambda url=url: ask(url) for url in service.urls * 10))

    for url in service.urls:
        wait_for(lambda url=url: scrape(url)("selfish_requests_total", operation="unknown") == 20)
        metrics = scrape(url)
        assert metrics("selfish_requests_total", operation="listBots", status="200") == 20
        assert metrics("selfish_requests_total", operation="getEdition", status="404") == 20
        assert metrics("selfish_request_seconds_count", operation="listBots") == 20
        assert metrics("selfish_request_seconds_bucket", operation="listBots", le="60") == 20
        assert metrics("selfish_request_seconds_sum", operation="listBots") > 0
        assert metrics("selfish_processes", role="api") == 3


def test_games_waiting_clients_and_late_deadlines_are_counted(service, ada):
    def now(name, **labels):
        return scrape(service.url)(name, **labels)

    before = {state: now("selfish_games", state=state) for state in ("live", "cancelled")}
    timed = ada.create(ME, bot(), clock={"turn_seconds": 1})
    lobby = ada.create(ME, OPEN)

    def leave_once_waited_for():
        wait_for(lambda: now("selfish_waiting_requests") == 1, "the waiting request")
        return ok(ada.post(f"/v1/games/{lobby['id']}/leave"))

    assert now("selfish_games", state="live") == before["live"] + 2
    together(lambda: ada.game(lobby, wait=25), leave_once_waited_for)
    assert now("selfish_games", state="cancelled") == before["cancelled"] + 1

    wait_for(lambda: now("selfish_deadline_lateness_seconds_count"), "a deadline to be missed")
    assert 0 < now("selfish_deadline_lateness_seconds_sum") < 60
    assert now("selfish_requests_total", operation="getGame") == 1
    assert now("selfish_request_seconds_count", operation="getGame", long_poll="true") == 1
    ada.post(f"/v1/games/{timed['id']}/resign")


def test_a_worker_that_never_started_counts_as_stalled(service):
    metrics = scrape(service.url)
    stalled = {
        role for role in status(service.store)["roles"] if metrics("selfish_stalled", role=role)
    }
    assert stalled == {"slow", "search"}


def test_logs_are_json_with_request_ids_and_no_secrets(service):
    ada = Player(service.url, headers={"X-Request-Id": "from-the-proxy"})
    lobby = ada.create(ME, OPEN)
    ok(ada.get(f"/v1/invites/{lobby['invite']}"))
    first = ada.game(ada.create(ME, bot()), wait=25)
    end = ada.play_out(first)
    del ada.headers["X-Request-Id"]
    made_up = ada.get("/v1/games/g_none", headers={"X-Request-Id": 'not "plain"'})

    text = "".join(log.read_text() for log in service.folder.glob("[wc]*.log"))
    lines = [json.loads(line) for line in text.splitlines()]
    assert all({"time", "level", "logger", "message"} <= line.keys() for line in lines)
    [refused] = [
        line for line in lines if line.get("request_id") == made_up.headers["X-Request-Id"]
    ]
    assert refused["request_id"].isalnum()
    assert (refused["route"], refused["status"]) == ("/v1/games/<game_id>", 404)
    assert refused["player"] == ada.id
    assert "/v1/games/<game_id>/actions" in {
        line["route"] for line in lines if line.get("request_id") == "from-the-proxy"
    }
    secrets = [ada.token, ada.account["recovery_code"], end["seed"], lobby["invite"], METRICS_KEY]
    secrets += [f'"{card["card"]}' for card in first["you"]["hand"]]
    assert [secret for secret in secrets if secret in text] == []


def test_a_replica_is_not_ready(service, visitor):
    with socket.create_server(("127.0.0.1", 0)) as silent_primary:
        service.redis.replicaof(*silent_primary.getsockname())
        try:
            assert refusal(visitor.get("/readyz")) == (503, "unavailable")
            assert visitor.get("/healthz").status_code == 200
        finally:
            service.redis.replicaof("NO", "ONE")
    wait_for(lambda: visitor.get("/readyz").is_success, "readiness")
