"""Request ids, request metrics, and the access log."""

import logging
import re
from collections.abc import Callable
from os import urandom
from time import perf_counter

from flask import Flask, Request, Response, request

from api import context, metrics
from service import logs, tallies

log = logging.getLogger(__name__)

_PLAIN_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)


def register(app: Flask, access_log: bool) -> None:
    if key := app.extensions["selfish"].store.settings.metrics_key:
        metrics.register(app, key)
    # Each use of the `request` proxy costs more than all the counting.
    current: Callable[[], Request] = request._get_current_object  # type: ignore[attr-defined]

    @app.before_request
    def begin() -> None:
        environ = current().environ
        given = environ.get("HTTP_X_REQUEST_ID", "")
        logs.request_id.set(given if _PLAIN_ID.fullmatch(given) else urandom(8).hex())
        environ["selfish.began"] = perf_counter()

    @app.after_request
    def end(response: Response) -> Response:
        response.headers["X-Request-Id"] = logs.request_id.get() or ""
        response.headers["X-Content-Type-Options"] = "nosniff"
        asked = current()
        seconds = perf_counter() - asked.environ["selfish.began"]
        operation = asked.url_rule.endpoint if asked.url_rule else "unknown"
        tallies.requests.append(
            (operation, response.status_code, b"wait=" in asked.query_string, seconds)
        )
        if access_log:
            _log(response, seconds)
        return response


def _log(response: Response, seconds: float) -> None:
    # The route's pattern and not its path, which could hold an invite.
    about = {
        "method": request.method,
        "route": request.url_rule.rule if request.url_rule else None,
        "status": response.status_code,
        "ms": round(seconds * 1000, 1),
        "player": context.viewer(),
    }
    log.info("request", extra=about)
