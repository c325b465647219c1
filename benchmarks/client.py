"""A bare HTTP client. A full one would take more of the machine than the server that it loads."""

import asyncio
from typing import Any, Self
from urllib.parse import urlsplit

import msgspec


class Connection:
    def __init__(self, url: str, token: str = "") -> None:
        self.url = urlsplit(url)
        self.token = token

    async def __aenter__(self) -> Self:
        self.reader, self.writer = await asyncio.open_connection(self.url.hostname, self.url.port)
        return self

    async def __aexit__(self, *_: object) -> None:
        self.writer.close()

    async def call(self, path: str, body: Any = None) -> Any:
        """GET, or POST if there is a body."""
        content = b"" if body is None else msgspec.json.encode(body)
        head = (
            f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: {self.url.netloc}\r\n"
            + (f"Authorization: Bearer {self.token}\r\n" if self.token else "")
            + f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
        )
        self.writer.write(head.encode() + content)
        headers = await self.reader.readuntil(b"\r\n\r\n")
        length = int(headers.partition(b"Content-Length: ")[2].partition(b"\r")[0])
        reply = await self.reader.readexactly(length)
        if not headers.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"{path}: {reply.decode()}")
        return msgspec.json.decode(reply)

    async def sign_up(self) -> None:
        self.token = (await self.call("/v1/players", {"name": "Benchmark"}))["token"]

    async def answer(self, game: Any, action: str, query: str = "") -> Any:
        body = {"decision": game["decision"]["id"], "action": action}
        return await self.call(f"/v1/games/{game['id']}/actions{query}", body)
