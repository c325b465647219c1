"""Quick match. Each test has a clock of its own, which keeps it in a pool of its own."""

from collections import Counter
from functools import partial

from tests.players import ok, refusal, together


def enter(player, clock, key=None, **fields):
    body = {"edition": "shipwrecked", "clock": {"turn_seconds": clock}, "bots_after_seconds": None}
    headers = {"Idempotency-Key": key} if key else {}
    return ok(player.post("/v1/quick-match", json=body | fields, headers=headers))


def test_fifty_players_at_once_are_each_seated_exactly_once(sign_up):
    players = [sign_up(f"Player {number}") for number in range(50)]
    # Each also taps twice.
    games = together(*(partial(enter, each, 901, "tap", seats=5) for each in players * 2))

    assert games[:50] and [game["id"] for game in games[:50]] == [game["id"] for game in games[50:]]
    assert set(Counter(game["id"] for game in games[:50]).values()) == {5}
    for player in players:
        [game] = ok(player.get("/v1/me/games"))["items"]
        assert (game["status"], game["rated"]) == ("active", True)
        assert [seat["player_id"] for seat in game["seats"]].count(player.id) == 1


def test_only_players_who_want_the_same_table_meet(sign_up):
    wishes = [{}, {"edition": "dungeon"}, {"seats": 3}, {"bots_after_seconds": 600}]
    assert len({enter(sign_up(), 902, **wish)["id"] for wish in wishes}) == len(wishes)


def test_bots_fill_the_table_after_the_wait(ada, bo):
    enter(bo, 903, bots_after_seconds=600)
    game = enter(ada, 903, bots_after_seconds=0)
    game = ada.game(game, wait=25, until="change", after=2)
    assert [seat["bot"] for seat in game["seats"]] == [None, None, "heuristic", "heuristic"]


def test_leaving_cancels_only_ones_own_wait(ada, bo, cy):
    game = enter(ada, 904, seats=3)
    assert enter(ada, 904, seats=3)["id"] == enter(bo, 904, seats=3)["id"] == game["id"]
    assert ok(ada.post(f"/v1/games/{game['id']}/leave"))["status"] == "waiting"
    assert ok(bo.post(f"/v1/games/{game['id']}/leave"))["result"]["reason"] == "cancelled"
    assert enter(cy, 904, seats=3)["id"] != game["id"]


def test_nobody_can_choose_to_sit_in_a_rated_game(ada, bo):
    game = enter(ada, 905)
    assert refusal(bo.post(f"/v1/games/{game['id']}/join")) == (404, "not_found")
    assert game["invite"] is None
