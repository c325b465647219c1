"""A TypeScript client from a stock generator type-checks and plays."""

import json
import shutil
import subprocess

from tests.harness import ROOT
from tests.players import DOCUMENT

TOOLS = ROOT / "node_modules" / ".bin"
DUNGEON_EVENT_FIELDS = ("face", "won", "exit", "door", "points")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build_client(document, folder):
    (folder / "openapi.json").write_text(json.dumps(document))
    (folder / "node_modules").symlink_to(ROOT / "node_modules")
    shutil.copy(ROOT / "examples" / "typescript" / "play.ts", folder / "play.mts")
    generate = ["openapi.json", "--default-non-nullable=false", "-o", "schema.d.ts"]
    run(TOOLS / "openapi-typescript", *generate, cwd=folder)
    options = ["--strict", "--module", "nodenext", "--target", "es2022"]
    run(TOOLS / "tsc", *options, "--skipLibCheck", "play.mts", cwd=folder)
    return lambda url, edition: json.loads(run("node", "play.mjs", url, edition, cwd=folder))


def without_dungeon(node):
    """The document as it would be if Shipwrecked were the only edition."""
    if isinstance(node, list):
        return [without_dungeon(each) for each in node if each != "dungeon"]
    if not isinstance(node, dict):
        return node.replace(", `dungeon`", "") if isinstance(node, str) else node
    return {
        name: without_dungeon(value)
        for name, value in node.items()
        if name not in DUNGEON_EVENT_FIELDS
        and not (isinstance(value, dict) and str(value.get("description")).startswith("Dungeon:"))
    }


def test_a_generated_client_plays_a_whole_game(service, tmp_path):
    assert build_client(DOCUMENT, tmp_path)(service.url, "shipwrecked")["result"]["ranks"]


def test_a_client_that_knows_only_shipwrecked_finishes_a_dungeon_game(service, tmp_path):
    play = build_client(without_dungeon(DOCUMENT), tmp_path)
    types = (tmp_path / "schema.d.ts").read_text()
    assert "sharks" in types
    assert "skull_turn" not in types
    end = play(service.url, "dungeon")
    assert (end["edition"], len(end["result"]["ranks"])) == ("dungeon", 3)
