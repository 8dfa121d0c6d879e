"""What the manual shows works: `sh` and `python` blocks are run, and the commands of `console` blocks are parsed."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

from autoplayer.cli.main import autoplayer
from autoplayer.practice.settings import Settings
from autoplayer.practice.simulated import SimulatedDesktop
from autoplayer.vision.pictures import save_picture
from tests.support.display import require
from tests.support.games import screenshot

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
RUNNERS = {"sh": ["sh", "-ec"], "python": [sys.executable, "-c"]}


def blocks(page, *languages):
    found = re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    return [(language, text) for language, text in found if language in languages]


def pages_with(*languages):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, *languages)]


@pytest.mark.parametrize("page", pages_with(*RUNNERS))
def test_the_examples_run(page, tmp_path):
    if blocks(page, "sh"):
        require("sh")
    for seed, name in enumerate(("screenshot.png", "screenshot2.png")):
        save_picture(tmp_path / name, screenshot(SimulatedDesktop(Settings(seed=seed))))
    variables = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    variables["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{variables['PATH']}"
    for language, text in blocks(page, *RUNNERS):
        ran = subprocess.run([*RUNNERS[language], text], cwd=tmp_path, env=variables, capture_output=True, check=False)
        assert ran.returncode == 0, f"{text}\n{ran.stdout.decode()}{ran.stderr.decode()}"


def test_the_commands_that_need_a_screen_parse():
    shown = "\n".join(text for page in PAGES for _, text in blocks(page, "console"))
    lines = re.findall(r"^\$ (?:.* && )?(?:\S*/)?autoplayer ([a-z][^&|>\n]*)", shown, re.MULTILINE)
    assert len(lines) > 10
    for name, *arguments in (shlex.split(line, comments=True) for line in lines):
        command = autoplayer.get_command(click.Context(autoplayer), name)
        if "--help" not in arguments:
            command.make_context(name, arguments).close()


def test_both_readmes_give_windows_the_same_steps_as_other_systems():
    english, chinese = (blocks(ROOT / name, "bat") for name in ("README.md", "README.zh.md"))
    assert english == chinese
    elsewhere = re.split(r"^\$ | && |\n", blocks(ROOT / "README.md", "console")[0][1], flags=re.MULTILINE)
    steps = english[0][1].replace(".venv\\Scripts\\", ".venv/bin/").replace("py -m", "python3 -m").replace('"', "'")
    assert set(steps.splitlines()) <= set(elsewhere)


@pytest.mark.parametrize("page", pages_with("bat"))
def test_the_commands_for_windows_use_nothing_that_powershell_and_cmd_read_differently(page):
    # PowerShell 5.1 has no && and by default refuses to activate a venv. To cmd, ' is no quote and # no comment.
    assert re.findall(r"[&|;'#$%`^]|activate", "".join(text for _, text in blocks(page, "bat"))) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', page.read_text(encoding="utf-8"))
    targets = [(page.parent / file if file else page, heading) for file, heading in links]
    assert [each for each in targets if not each[0].exists() or (each[1] and each[1] not in anchors_of(each[0]))] == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
