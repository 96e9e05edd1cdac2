"""The manual's examples run, its links lead somewhere, and it names every command."""

import re
from pathlib import Path

import pytest

from bot.chat.terminal import read_plain
from bot.cli.app import app
from bot.referee.verbs import VERBS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLES = [
    pytest.param(block, id=f"{page.name}-{n}")
    for page in PAGES
    for n, block in enumerate(re.findall(r"```chat\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
]


@pytest.mark.parametrize("example", EXAMPLES)
async def test_every_line_of_an_example_is_accepted(club, example):
    for line in map(read_plain, example.splitlines()):
        await club.must(line.user, line.text, private=line.private)
        await club.wait(seconds=0)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_command_is_in_the_reference():
    page = (ROOT / "docs/commands.md").read_text("utf-8")
    names = [verb.name for verb in VERBS]
    names += [f"fetial {each.name or each.callback.__name__}" for each in app.registered_commands]
    assert [name for name in names if not re.search(rf"[` ]{name}[` ]", page)] == []
