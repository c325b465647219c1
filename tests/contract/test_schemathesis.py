"""Schemathesis, with all its checks, against the running service."""

import subprocess
import sys

from tests.harness import ROOT, Service, clean_environment
from tests.players import ME, OPEN, Player, bot


def test_schemathesis_finds_nothing(tmp_path):
    with Service(SELFISH_RATE_LIMITS="off") as service, Player(service.url) as player:
        environment = clean_environment(
            RUNNING=player.create(ME, bot(), clock={"turn_seconds": 600})["id"],
            FINISHED=player.resign(player.create(ME, bot()))["id"],
            INVITE=player.create(ME, OPEN)["invite"],
        )
        command = [sys.executable, "-m", "schemathesis.cli"]
        command += ["--config-file", ROOT / "tests" / "contract" / "schemathesis.toml"]
        command += ["run", f"{service.url}/openapi.json", "--checks", "all"]
        command += ["--header", f"Authorization: Bearer {player.token}"]
        run = subprocess.run(command, capture_output=True, text=True, env=environment, cwd=tmp_path)
        assert run.returncode == 0, run.stdout + run.stderr
        assert player.get("/v1/me").is_success, "the run lost its token, and tested little after"
        assert '"level": "error"' not in service.logs()
