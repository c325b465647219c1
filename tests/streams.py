"""Reading Server-Sent Events."""

import json


def messages(response):
    """Each message as its fields; a comment's field is the empty name."""
    fields = {}
    for line in response.iter_lines():
        if line:
            name, _, value = line.partition(":")
            fields[name] = value.removeprefix(" ")
        else:
            yield fields
            fields = {}


def read_to_end(client, game, **headers):
    """The events of a stream that must end properly."""
    with client.stream("GET", f"/v1/games/{game['id']}/stream", headers=headers) as response:
        *received, end = (each for each in messages(response) if "data" in each)
    assert end["event"] == "end"
    events = [json.loads(each["data"]) for each in received]
    assert [int(each["id"]) for each in received] == [event["seq"] for event in events]
    return events
