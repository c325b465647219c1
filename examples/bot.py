"""Play one game knowing no rules, with the standard library alone: python examples/bot.py [URL]"""

import json
import random
import sys
from typing import Any
from urllib.request import Request, urlopen

URL = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"
headers = {"Content-Type": "application/json"}


def call(path: str, body: Any = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(URL + path, data, headers)) as response:
        return json.load(response)


headers["Authorization"] = "Bearer " + call("/v1/players", {"name": "Ada"})["token"]
seats = [{"type": "me"}, {"type": "bot", "bot": "random"}, {"type": "bot", "bot": "heuristic"}]
game = call("/v1/games?wait=25&after=0", {"edition": "shipwrecked", "seats": seats})
while True:
    for event in game["events"]:
        print(event["text"])
    if game["status"] == "finished":
        break
    path, query = f"/v1/games/{game['id']}", f"?wait=25&after={game['seq']}"
    if decision := game["decision"]:
        action = random.choice(decision["actions"])  # Your strategy goes here.
        game = call(f"{path}/actions{query}", {"decision": decision["id"], "action": action["id"]})
    else:
        game = call(path + query)
