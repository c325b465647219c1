web: selfish web --host ${SELFISH_HOST:-0.0.0.0}
worker: selfish worker
clock: selfish clock
