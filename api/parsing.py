"""Reading requests: bodies, and what marshmallow finds wrong with them."""

from collections.abc import Iterator
from typing import Any, NoReturn

import msgspec
from flask import Request, request
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser
from werkzeug.exceptions import RequestEntityTooLarge

from service.problems import Problem, invalid

MAX_BODY = 64 * 1024


def body_bytes(*media_types: str, most: int = MAX_BODY) -> bytes:
    # A chunked body is cut off silently at the limit, so allow one byte more and look for it.
    request.max_content_length = most + 1
    try:
        content = request.get_data(cache=False)
    except OSError:
        raise Problem("malformed_request", "The body is cut short or wrongly chunked.") from None
    if len(content) > most:
        raise RequestEntityTooLarge
    if content and request.mimetype not in media_types:
        wanted = " or ".join(f"`Content-Type: {each}`" for each in media_types)
        raise Problem("unsupported_media_type", f"Send the body with {wanted}.")
    return content


def decode_json(content: bytes) -> Any:
    try:
        return msgspec.json.decode(content.decode("utf-8-sig"))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Problem("malformed_json", f"Send one JSON object, in UTF-8. ({error})") from None


class Parser(FlaskParser):
    def load_json(self, req: Request, schema: Schema) -> Any:
        content = body_bytes("application/json")
        data = decode_json(content) if content else {}
        if not isinstance(data, dict):
            raise invalid(("body", "Must be a JSON object."))
        return data

    def handle_error(self, error: ValidationError, *args: Any, **kwargs: Any) -> NoReturn:
        by_location = error.messages_dict.values()
        raise invalid(*(each for messages in by_location for each in _flatten(messages, "")))


def _flatten(messages: Any, path: str) -> Iterator[tuple[str, str]]:
    if not isinstance(messages, dict):
        yield path.removeprefix(".") or "body", " ".join(messages)
        return
    for name, inner in messages.items():
        step = (
            "" if name == "_schema" else f"[{name}]" if isinstance(name, int) else f".{name[:80]}"
        )
        yield from _flatten(inner, path + step)
