# The parts of flask-smorest that we use; it ships no types.
from collections.abc import Callable
from typing import Any, ClassVar

import flask
from apispec import APISpec
from marshmallow import Schema

_View = Callable[..., flask.Response]

class Blueprint(flask.Blueprint):
    def __init__(
        self, name: str, import_name: str, *, url_prefix: str = ..., description: str = ...
    ) -> None: ...
    def arguments(self, schema: Schema, **options: Any) -> Callable[[_View], _View]: ...
    def doc(self, **fields: Any) -> Callable[[_View], _View]: ...

class Api:
    DEFAULT_ERROR_RESPONSE_NAME: ClassVar[str | None]
    spec: APISpec
    def __init__(self, app: flask.Flask, *, spec_kwargs: dict[str, Any] = ...) -> None: ...
    def register_blueprint(self, blueprint: Blueprint) -> None: ...
