"""The stream, the inbox, conditional GETs and compression."""

from functools import partial

from tests.players import ME, OPEN, asked, bot, ok, seat_all, together
from tests.streams import messages, read_to_end


def inbox(player, **query):
    return ok(player.get("/v1/me/decisions", params=query))


def ids(page):
    return [game["id"] for game in page["items"]]


def games_on_turn(player, other, count, **fields):
    """Games of two in which it is `player`'s turn."""
    games = []
    while len(games) < count:
        game = seat_all([player, other], **fields)
        if game["decision"]:
            games.append(game)
    return games


def test_a_stream_gives_a_live_games_events_and_then_ends(ada, visitor):
    game = ada.create(ME, bot(), visibility="public")
    own, public, _ = together(
        partial(read_to_end, ada, game), partial(read_to_end, visitor, game),
        partial(ada.play_out, game),
    )  # fmt: skip
    assert own == ada.events(game)
    assert public == visitor.events(game) != own


def test_a_stream_resumes_exactly(ada, bo):
    game = ada.resign(seat_all([ada, bo]))
    for last in (3, game["seq"]):
        assert read_to_end(ada, game, **{"Last-Event-ID": str(last)}) == ada.events(game)[last:]


def test_a_quiet_stream_has_heartbeats_until_its_token_is_revoked(ada):
    game = ada.create(ME, OPEN)
    with ada.stream("GET", f"/v1/games/{game['id']}/stream") as response:
        received = messages(response)
        assert next(each for each in received if "" in each) == {"": "heartbeat"}
        ada.delete(f"/v1/me/devices/{ada.account['device_id']}")
        assert all("" in each for each in received)


def test_the_inbox_lists_the_most_urgent_first_in_pages(ada, bo):
    clocks = [900, 300, 700, 100, 500]
    games = [games_on_turn(ada, bo, 1, clock={"turn_seconds": clock})[0] for clock in clocks]
    listed, query = [], {"limit": 2}
    while (page := inbox(ada, **query))["next"]:
        listed, query["cursor"] = listed + ids(page), page["next"]
    by_urgency = sorted(games, key=lambda game: game["clock"]["turn_seconds"])
    assert listed + ids(page) == [game["id"] for game in by_urgency]
    assert inbox(ada, since=page["since"])["items"] == []


def test_a_client_that_ignores_later_pages_still_misses_no_game(ada, bo):
    left = {game["id"] for game in games_on_turn(ada, bo, 6)}
    query = {"limit": 2}
    while left:
        page = inbox(ada, **query)
        assert page["items"]
        for game in page["items"]:
            ok(ada.answer(game))
        left, query["since"] = left - set(ids(page)), page["since"]


def test_since_gives_only_new_questions_and_endings(ada, bo):
    thinking, answered, ending = games_on_turn(ada, bo, 3)
    since = inbox(ada)["since"]
    assert inbox(ada, since=since, wait=0.05)["items"] == []

    ok(ada.answer(answered))
    woken, _ = together(
        partial(inbox, ada, since=since, wait=60), lambda: bo.answer(bo.game(answered))
    )
    assert ids(woken) == [answered["id"]]
    assert woken["items"][0]["events"] == ada.events(answered)[answered["seq"] :]

    bo.resign(ending)
    news = inbox(ada, since=woken["since"], wait=60)
    assert [(game["id"], game["status"]) for game in news["items"]] == [(ending["id"], "finished")]
    assert inbox(ada, since=news["since"])["items"] == []
    assert set(ids(inbox(ada))) == {thinking["id"], answered["id"]}


def test_an_unchanged_game_is_not_sent_again(ada, bo):
    game = seat_all([ada, bo])
    for path in (f"/v1/games/{game['id']}", "/v1/me/games"):
        known = {"If-None-Match": ada.get(path).headers["ETag"]}
        assert ada.get(path, headers=known).status_code == 304
        assert bo.get(path, headers=known).status_code == 200
        [(player, view)] = asked([ada, bo], game)
        ok(player.answer(view))
        assert ada.get(path, headers=known).status_code == 200


def test_responses_are_compressed_for_clients_that_accept_it(visitor):
    packed = visitor.get("/v1/editions", headers={"Accept-Encoding": "gzip"})
    plain = visitor.get("/v1/editions", headers={"Accept-Encoding": "identity"})
    assert packed.json() == plain.json()
    assert packed.num_bytes_downloaded < plain.num_bytes_downloaded / 3


def test_other_origins_are_not_allowed_by_default(visitor):
    response = visitor.get("/v1/bots", headers={"Origin": "https://app.example"})
    assert "Access-Control-Allow-Origin" not in response.headers
