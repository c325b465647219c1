"""Times are stored as milliseconds since 1970, by Redis's clock."""

from datetime import UTC, datetime

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def rfc3339(time: int) -> str:
    moment = datetime.fromtimestamp(time / SECOND, UTC)
    return moment.isoformat(timespec="milliseconds")[:-6] + "Z"


def rfc3339_or_none(time: int | None) -> str | None:
    return rfc3339(time) if time else None
