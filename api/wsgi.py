"""What gunicorn loads in each of its worker processes."""

import gc
from threading import Thread

from api.app import create_app
from service import logs, outages, pulses, tallies
from service.settings import Settings

_settings = Settings.from_environment()
logs.configure(_settings.log_level)
app = create_app(_settings)

_backend = app.extensions["selfish"]
Thread(target=_backend.wakeups.listen, daemon=True).start()
Thread(target=outages.keep_beating, args=[_backend.store], daemon=True).start()
tallies.start_flushing(
    _backend.store,
    also=lambda: pulses.send(_backend.store, pulses.API, waiting=len(_backend.wakeups)),
)

# A full collection walks every waiting request and stalls them all, so make it rare and small.
gc.freeze()
gc.set_threshold(10_000, 20, 500)
