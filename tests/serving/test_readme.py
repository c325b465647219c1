"""The README's first screen really plays a game."""

import json
import re
import subprocess
import sys

from tests.harness import ROOT, clean_environment


def test_the_curl_example_finishes_a_game(service):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    [script] = [block for block in blocks if "curl -" in block]
    output = subprocess.check_output(["sh", "-ec", script], env=clean_environment(URL=service.url))
    assert sorted(json.loads(output)["ranks"]) == [1, 2]


def test_the_example_bot_finishes_a_game(service):
    output = subprocess.check_output([sys.executable, ROOT / "examples" / "bot.py", service.url])
    assert output.endswith(b"wins.\n")


def test_every_link_between_the_docs_leads_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
