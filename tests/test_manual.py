"""The manual's examples run, its links lead somewhere, and it names every command."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.chat.terminal import read_plain
from bot.cli.app import app
from bot.referee.pipeline.verbs import VERBS
from tests.dice.forgery import forged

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


def block_in_dice_page(language):
    page = (ROOT / "docs/dice.md").read_text("utf-8")
    return re.search(rf"```{language}\n(.*?)```", page, re.DOTALL)[1]


async def test_the_example_table_can_be_rolled_on(club):
    await club.must("ann", f"table add crt\n{block_in_dice_page('csv')}")
    reply = await club.must("ann", "resolve crt 12 5 +1 1L the bridge")
    assert reply.entry.result["column"] == "1:1"


async def test_the_short_verifier_passes_a_ledger_and_catches_a_changed_face(club, tmp_path):
    def verdict(export):
        (tmp_path / "ledger.jsonl").write_text(export, "utf-8")
        script = ["-X", "utf8", "-c", block_in_dice_page("python"), tmp_path / "ledger.jsonl"]
        done = subprocess.run([sys.executable, *script], capture_output=True, encoding="utf-8")
        return done.stdout + done.stderr

    await club.start()
    await club.must("bob", "roll 40d7; d66; 4dF # Hanno’s \u2028 “siege” 🎲")
    entries = await club.entries()
    assert entries[-1]["hash"][:32] in verdict(await club.export())
    changed = [{**entries[2]["rolls"][0], "faces": [entries[2]["rolls"][0]["faces"][0] % 6 + 1]}]
    assert "entry 2: faces" in verdict(forged(entries, 2, rolls=changed))
