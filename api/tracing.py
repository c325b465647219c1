"""Request ids, and the access log."""

import logging
import re
from os import urandom
from time import perf_counter

from flask import Flask, Response, request

from api import context
from service import logs

log = logging.getLogger(__name__)

_PLAIN_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)


def register(app: Flask, access_log: bool) -> None:
    @app.before_request
    def begin() -> None:
        environ = request.environ
        given = environ.get("HTTP_X_REQUEST_ID", "")
        logs.request_id.set(given if _PLAIN_ID.fullmatch(given) else urandom(8).hex())
        environ["selfish.began"] = perf_counter()

    @app.after_request
    def end(response: Response) -> Response:
        response.headers["X-Request-Id"] = logs.request_id.get() or ""
        response.headers["X-Content-Type-Options"] = "nosniff"
        if access_log:
            _log(response)
        return response


def _log(response: Response) -> None:
    # The route's pattern and not its path, which could hold an invite.
    about = {
        "method": request.method,
        "route": request.url_rule.rule if request.url_rule else None,
        "status": response.status_code,
        "ms": round((perf_counter() - request.environ["selfish.began"]) * 1000, 1),
        "player": context.viewer(),
    }
    log.info("request", extra=about)
