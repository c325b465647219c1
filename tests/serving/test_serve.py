"""`selfish serve`: starting, supervising, stopping, and saying why it cannot."""

import signal
import socket
import subprocess

import psutil
import pytest
from redis import Redis

from tests.harness import SELFISH, clean_environment, family, free_port, is_ready, wait_for
from tests.players import ME, Player, bot, ok
from tests.serving.helpers import serving


def running(processes):
    def is_alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return [process for process in processes if is_alive(process)]


def refusal_of(folder, *options, **settings):
    command, environment = [*SELFISH, "serve", *options], clean_environment(**settings)
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    [line] = done.stderr.splitlines()
    return line


def test_a_game_goes_on_after_every_process_is_killed_and_after_a_full_restart(tmp_path):
    port = str(free_port())
    with serving(tmp_path, "--port", port) as (serve, url), Player(url) as ada:
        game = ada.game(ada.create(ME, bot(), bot(), clock={"turn_seconds": 600}), wait=25)
        doomed = family(serve)[1:]
        for child in psutil.Process(serve.pid).children():
            child.kill()
        wait_for(lambda: not running(doomed), "gunicorn's orphaned worker to be ended")
        wait_for(lambda: is_ready(url), "the restarted API")
        token = {"Authorization": f"Bearer {ada.token}"}

        with Player(url) as later:
            later.headers.update(token)
            game = ok(later.answer(game, wait=25))
        assert game["decision"]
        everything = family(serve)
        serve.send_signal(signal.SIGINT)
        assert serve.wait() == 0
        assert running(everything) == []

    with serving(tmp_path, "--host", "127.0.0.1", PORT=port) as (serve, url), Player(url) as ada:
        ada.headers.update(token)
        assert ada.game(game)["decision"]["id"] == game["decision"]["id"]
        assert ada.play_out(game)["result"]
        everything = family(serve)
        serve.terminate()
        assert serve.wait() == 0
        assert running(everything) == []


def test_its_own_redis_is_durable_private_and_goes_when_it_is_killed(tmp_path):
    with serving(tmp_path) as (serve, url):
        everything = family(serve)
        listening = {
            connection.laddr
            for process in everything
            for connection in process.net_connections("inet")
            if connection.status == psutil.CONN_LISTEN
        }
        assert listening == {("127.0.0.1", int(url.rpartition(":")[2]))}
        store = Redis.from_url((tmp_path / "selfish-data" / "redis.url").read_text().split()[0])
        assert store.config_get("append*").items() >= {
            ("appendfsync", "always"),
            ("appendonly", "yes"),
        }
        assert "Another `selfish serve`" in refusal_of(tmp_path, "--port", "0")

        serve.kill()
        wait_for(lambda: not running(everything), "the orphans to end")


def test_a_busy_port_gives_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}: Address already in use" in refusal_of(tmp_path, PORT=port)


def test_an_unreachable_redis_gives_one_line_without_its_password(tmp_path):
    line = refusal_of(tmp_path, PORT=0, REDIS_URL=f"redis://:hunter2@127.0.0.1:{free_port()}")
    assert "Cannot use Redis at 127.0.0.1" in line
    assert "hunter2" not in line


def test_a_missing_redis_server_gives_one_line(tmp_path):
    assert "apt-get install redis-server" in refusal_of(tmp_path, PORT=0, PATH=tmp_path)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "eighty"),
        ("REDIS_URL", "localhost:6379"),
        ("SELFISH_RATE_LIMITS", "maybe"),
        ("SELFISH_WEBHOOK_URL", "http://127.0.0.1/without-a-secret"),
    ],
)
def test_a_bad_setting_gives_one_line_that_names_it(tmp_path, name, value):
    assert name in refusal_of(tmp_path, **{name: value})
