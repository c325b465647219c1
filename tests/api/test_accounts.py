"""Names, devices, recovery, export and deletion."""

import pytest

from tests.players import ME, OPEN, ok, refusal, seat_all


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("山田 太郎", "山田 太郎"),
        ("می‌خواهم", "می‌خواهم"),
        ("👩‍👩‍👧", "👩‍👩‍👧"),
        ("  Zoe\u0308\n", "Zoë"),
        ("<b>{seat}</b> %s", "<b>{seat}</b> %s"),
    ],
)
def test_a_name_in_any_script_stays_text(sign_up, bo, typed, kept):
    player = sign_up(typed)
    assert ok(player.get("/v1/me"))["name"] == kept
    game = player.resign(seat_all([player, bo]))
    assert f"{kept} resigns." in [event["text"] for event in bo.events(game)]


@pytest.mark.parametrize("name", ["", "   ", "\u200b", "a\nb", "a\x00", "a\u202eb", "x" * 41, 7])
def test_a_name_that_cannot_be_shown_is_refused(visitor, name):
    assert refusal(visitor.post("/v1/players", json={"name": name})) == (422, "invalid_request")


def test_a_program_is_marked_for_all_to_see(sign_up, visitor):
    assert ok(visitor.get(f"/v1/players/{sign_up(program=True).id}"))["program"]


def test_a_rename_reaches_old_games(ada, bo):
    game = ada.resign(seat_all([ada, bo]))
    assert ok(ada.patch("/v1/me", json={"name": "Countess"}))["name"] == "Countess"
    assert bo.game(game)["seats"][0]["name"] == "Countess"
    assert "Countess resigns." in [event["text"] for event in bo.events(game)]


def test_each_device_has_a_token_that_can_be_revoked(ada):
    tablet = ok(ada.post("/v1/me/devices", json={"label": "Tablet", "push_handle": "fcm:1"}))
    path = f"/v1/me/devices/{tablet['id']}"
    assert ok(ada.get("/v1/me", headers=bearer(tablet["token"])))["id"] == ada.id
    assert ok(ada.patch(path, json={"push_handle": None}))["label"] == "Tablet"
    listed = ok(ada.get("/v1/me/devices"))["items"]
    assert [(each["current"], each["push_handle"]) for each in listed] == [
        (True, None),
        (False, None),
    ]

    assert ada.delete(path).status_code == 204
    assert ada.get("/v1/me", headers=bearer(tablet["token"])).status_code == 401
    assert ada.get("/v1/me").status_code == 200


def test_another_players_device_cannot_be_revoked(ada, bo):
    assert refusal(bo.delete(f"/v1/me/devices/{ada.account['device_id']}")) == (404, "not_found")


def test_a_full_account_takes_no_more_devices_but_can_be_recovered(ada):
    for _ in range(19):
        ok(ada.post("/v1/me/devices"))
    assert refusal(ada.post("/v1/me/devices")) == (409, "too_many_devices")
    ok(ada.post("/v1/recoveries", json={"recovery_code": ada.account["recovery_code"]}))


def test_a_recovery_code_replaces_a_lost_phone(ada, visitor):
    typed = ada.account["recovery_code"].lower().replace("-", " ")
    found = ok(visitor.post("/v1/recoveries", json={"recovery_code": typed, "revoke_others": True}))
    assert found["id"] == ada.id
    assert ada.get("/v1/me").status_code == 401

    ok(visitor.post("/v1/me/recovery-code", headers=bearer(found["token"])))
    again = visitor.post("/v1/recoveries", json={"recovery_code": typed})
    assert refusal(again) == (401, "unauthenticated")


def test_an_export_has_the_account_and_its_games_as_seen(ada, bo):
    game = seat_all([ada, bo])
    export = ok(ada.get("/v1/me/export"))
    assert (export["player"]["id"], len(export["devices"])) == (ada.id, 1)
    assert [each["events"] for each in export["items"]] == [ada.events(game)]


def test_deletion_forfeits_games_and_removes_the_name_but_not_the_history(service, sign_up, bo):
    leaver = sign_up("Rumpelstiltskin")
    old = bo.resign(seat_all([leaver, bo]))
    running = seat_all([leaver, bo])
    own_lobby, other_lobby = leaver.create(ME, OPEN, OPEN), bo.create(ME, OPEN, OPEN)
    bo.join(own_lobby)
    leaver.join(other_lobby)

    assert leaver.delete("/v1/me").status_code == 204
    assert leaver.get("/v1/me").status_code == 401
    assert bo.game(running)["result"] == {"reason": "forfeit", "winner": 1, "ranks": [3, 1]}
    assert bo.game(own_lobby)["result"]["reason"] == "cancelled"
    assert bo.game(other_lobby)["seats"][1]["open"]
    assert bo.events(old)[-1]["text"] == "Deleted player wins by forfeit."
    assert len(bo.events(old)) == old["seq"]
    assert (
        "Rumpel" not in bo.get("/v1/me/export").text + bo.get(f"/v1/games/{old['id']}/replay").text
    )
    assert not any(service.redis.hexists(key, leaver.id) for key in service.redis.keys("*:names"))
    assert [key for key in service.redis.keys(f"*{leaver.id}*") if b"limit" not in key] == []
