# Linted by scripts/lint-docker, but not yet built or run: no Docker engine was at hand.

FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/selfish \
    && /opt/selfish/bin/pip install --no-cache-dir --constraint requirements.lock .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --create-home selfish
COPY --from=build /opt/selfish /opt/selfish
ENV PATH=/opt/selfish/bin:$PATH \
    SELFISH_HOST=0.0.0.0
USER 10001
WORKDIR /home/selfish
EXPOSE 8000
# The image has no Redis: set REDIS_URL. The other commands to run are `worker` and `clock`.
ENTRYPOINT ["selfish"]
CMD ["web"]
