"""JSON responses, with conditional GETs.

Routes build plain data and it is encoded as it is: the tests hold it to the documented schemas.
"""

from hashlib import blake2b
from typing import Any

import msgspec
from flask import Response, request


def reply(data: dict[str, Any], status: int = 200) -> Response:
    if request.method not in ("GET", "HEAD"):
        return Response(msgspec.json.encode(data), status, _NOT_STORED, content_type=_JSON)
    tag = blake2b(msgspec.json.encode(_timeless(data)), digest_size=12).hexdigest()
    headers = {"ETag": f'W/"{tag}"', "Cache-Control": "private, no-cache"}
    if "HTTP_IF_NONE_MATCH" in request.environ and request.if_none_match.contains_weak(tag):
        return Response(status=304, headers=headers)
    return Response(msgspec.json.encode(data), status, headers, content_type=_JSON)


def page(items: list[Any], following: str | None = None, **more: Any) -> Response:
    return reply({"items": items, "next": following, **more})


def no_content() -> Response:
    response = Response(status=204)
    del response.headers["Content-Type"]
    return response


_JSON = "application/json"
_NOT_STORED = {"Cache-Control": "no-store"}


def _timeless(data: dict[str, Any]) -> dict[str, Any]:
    """Without `server_time`, which would make every reply a new one."""
    if "server_time" in data:
        return data | {"server_time": None}
    if "items" in data:
        return data | {"items": [_timeless(item) for item in data["items"]]}
    return data
