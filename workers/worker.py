"""One RQ worker process: `python -m workers.worker LANE...`."""

import logging
import os
import sys

from redis import Redis
from rq import SimpleWorker
from rq.serializers import JSONSerializer
from rq.worker import DequeueStrategy

import workers.jobs  # noqa: F401  (loaded now, so that the first job is as quick as the rest)
from service import due, logs
from service.settings import Settings
from service.store import UNAVAILABLE, Store

log = logging.getLogger(__name__)


def work(settings: Settings, lanes: list[due.Lane]) -> None:
    if due.LIVE not in lanes:
        os.nice(10)  # Live games come first when cores are short.
    store = Store(settings)
    # A connection of its own: RQ lengthens its timeout to block on the queue.
    connection = Redis.from_url(settings.queue_url or store.url, protocol=2)
    worker = SimpleWorker(
        [lane.queue(store).name for lane in lanes],
        connection=connection,
        serializer=JSONSerializer,
        worker_ttl=30,
    )
    # After an outage RQ would back off for up to a minute.
    worker.max_connection_wait_time = 1
    worker.work(logging_level="WARNING", dequeue_strategy=DequeueStrategy.ROUND_ROBIN)


if __name__ == "__main__":
    _settings = Settings.from_environment()
    logs.configure(_settings.log_level)
    try:
        work(_settings, [due.LANES[name] for name in sys.argv[1:]])
    except UNAVAILABLE as error:
        log.error("The worker stops, because Redis is unavailable: %s", error)
        sys.exit(1)
