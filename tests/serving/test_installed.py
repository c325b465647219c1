"""Installed outside the checkout, `selfish serve` works the same."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.harness import ROOT
from tests.players import ME, Player, bot
from tests.serving.helpers import serving

UV = Path(sys.executable).parent / "uv"


def run(*command, cwd=ROOT):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


def from_wheel(folder):
    run(UV, "build", "--wheel", "--python", sys.executable, "--out-dir", folder)
    return next(folder.glob("*.whl"))


def from_git(folder):
    """A repository of the files as they are now, committed or not."""
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard").splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    run("git", *author, "-c", "commit.gpgsign=false", "commit", "-m", "Copy", cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_an_installed_copy_serves_a_game_and_the_pages(source, tmp_path):
    venv, home = tmp_path / "venv", tmp_path / "home"
    run(UV, "venv", "--python", sys.executable, venv)
    # The dependencies are lent from here. That leaves out the link to the checkout.
    [packages] = venv.glob("lib/*/site-packages")
    (packages / "lent.pth").write_text(sysconfig.get_path("purelib"))
    run(UV, "pip", "install", "--python", venv, "--no-deps", source(tmp_path / "source"))
    home.mkdir()
    for name in ("engine.py", "api.py", "service.py"):
        (home / name).write_text("raise SystemExit('a user file was imported')")
    found = run(
        venv / "bin" / "python", "-P", "-c", "import engine; print(engine.__file__)", cwd=home
    )
    assert found.startswith(str(venv))

    with serving(home, selfish=[venv / "bin" / "selfish"]) as (_, url), Player(url) as ada:
        assert ada.play_out(ada.create(ME, bot("heuristic"), edition="dungeon"))["result"]
        assert [ada.get(path).status_code for path in ("/", "/docs")] == [200, 200]
