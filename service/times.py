"""Times are stored as milliseconds since 1970, by Redis's clock."""

from datetime import UTC, datetime
from functools import lru_cache

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def rfc3339(time: int) -> str:
    return f"{_minute(time // MINUTE)}{time // SECOND % 60:02}.{time % SECOND:03}Z"


@lru_cache(maxsize=4096)
def _minute(minutes: int) -> str:
    return datetime.fromtimestamp(minutes * 60, UTC).strftime("%Y-%m-%dT%H:%M:")


def rfc3339_or_none(time: int | None) -> str | None:
    return rfc3339(time) if time else None
