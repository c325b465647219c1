"""The default limits and retention leave honest use alone."""

from service.games import retention, storage
from tests.players import ME, OPEN, ok, seat_all


def test_a_bot_can_open_two_hundred_games_at_once(ada):
    for _ in range(200):
        ada.create(ME, OPEN)
    assert len(ok(ada.get("/v1/me/games", params={"limit": 200}))["items"]) == 200


def test_finished_games_are_kept_until_a_retention_time_is_set(service, ada, bo):
    game = ada.resign(seat_all([ada, bo]))

    def finish_long_ago(table):
        table.record.finished, table.changed = 1, True

    storage.change(service.store, game["id"], finish_long_ago)
    retention.sweep(service.store)
    assert ada.game(game)["result"] == game["result"]
