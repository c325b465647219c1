"""A client that retries as the protocol says, on whichever API process will answer."""

import json
import random
import secrets
from collections import Counter
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit


class GaveUp(Exception):  # noqa: N818
    """The run was stopped."""


class Refused(Exception):  # noqa: N818
    def __init__(self, request, status, problem):
        super().__init__(f"{request} gave {status} {problem['code']}")
        self.code = problem["code"]


class Client:
    """For one thread. It uses `http.client`, which leaves the cores to the service."""

    def __init__(self, urls, stop, retries=None):
        places = [urlsplit(url).netloc for url in urls]
        self._connections = [HTTPConnection(place, timeout=30) for place in places]
        self._spare = [HTTPConnection(place, timeout=30) for place in places]
        self._headers = {"Content-Type": "application/json"}
        self._stop = stop
        self.retries = Counter() if retries is None else retries

    def sign_up(self, name):
        account = self.post("/v1/players", {"name": name, "program": True})
        self.id = account["id"]
        self._headers["Authorization"] = f"Bearer {account['token']}"
        return self

    def close(self):
        for connection in self._connections + self._spare:
            connection.close()

    def get(self, path):
        return self._request("GET", path, None, {})

    def post(self, path, body=None):
        return self._request("POST", path, json.dumps(body or {}).encode(), {})

    def create(self, path, body):
        once = {"Idempotency-Key": secrets.token_hex(8)}
        return self._request("POST", path, json.dumps(body).encode(), once)

    def pages(self, path):
        page = self.get(f"{path}?limit=100")
        yield from page["items"]
        while page["next"]:
            page = self.get(f"{path}?limit=100&cursor={page['next']}")
            yield from page["items"]

    def post_aside(self, path, body):
        """Send once, as from another device. Gives a function that says if it was accepted."""
        connection = random.choice(self._spare)
        try:
            connection.request("POST", path, json.dumps(body).encode(), self._headers)
        except (OSError, HTTPException):
            connection.close()

        def accepted():
            try:
                response = connection.getresponse()
                return bool(response.read()) and response.status == 200
            except (OSError, HTTPException):
                connection.close()
                return False

        return accepted

    def _request(self, method, path, body, headers):
        while not self._stop.is_set():
            connection = random.choice(self._connections)
            try:
                connection.request(method, path, body, self._headers | headers)
                response = connection.getresponse()
                content = response.read()
            except (OSError, HTTPException):
                connection.close()
                self.retries["broken connection"] += 1
                self._stop.wait(0.05)
                continue
            if response.status < 300:
                return json.loads(content)
            if response.status != 503:
                raise Refused(f"{method} {path}", response.status, json.loads(content))
            self.retries["503"] += 1
            self._stop.wait(int(response.headers["Retry-After"]))
        raise GaveUp
