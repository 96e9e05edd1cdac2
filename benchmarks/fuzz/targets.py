"""Each target gives text to a parser, which must answer or refuse in words, and do nothing else."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from msgspec import Struct

from benchmarks.fuzz.commands import Players
from benchmarks.fuzz.exports import Forger
from benchmarks.fuzz.replies import Mailbox
from bot.chat.mail.incoming import LONGEST_TEXT
from bot.dice import notation
from bot.dice.decks import MOST_CARDS, read_cards
from bot.dice.notation.limits import MOST_DICE
from bot.dice.readings import FIRST_READING, READING
from bot.dice.refusal import Refusal
from bot.dice.rolls import Dice
from bot.dice.tables.attacks import look_up_each
from bot.dice.tables.printed import OwnChart
from bot.dice.tables.understand import understand
from bot.referee.editions import scenario_file
from bot.referee.editions.scenario_file import ScenarioFile, understood
from bot.referee.pipeline.parse import LONGEST_COMMAND
from bot.referee.pipeline.refusals import explain
from bot.referee.referee import shipped_library
from bot.referee.state.clocks import LONGEST, SHORTEST, read_deadline
from bot.referee.tabletop.spreadsheets import cells_in_text
from bot.referee.tabletop.tables import built_in
from bot.render.tables import narrow
from bot.render.wording import REFEREE

DOCS = Path(__file__).parents[2] / "docs"


class Target(Struct, frozen=True):
    read: Callable[[str], None]
    seeds: list[str]
    longest: int = LONGEST_COMMAND
    seconds: float = 0.1
    """Of processor time, for one input."""


@contextmanager
def refusals_worded() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        explain(REFEREE, refusal)


def _dice() -> Dice:
    rng = Random(0)
    return Dice(lambda sides: rng.randint(1, sides))


def dice() -> Target:
    def read(text: str) -> None:
        dice, rolls = _dice(), None
        with refusals_worded():
            rolls = notation.roll(text, dice)
            assert REFEREE("dice.rolled", "ann", rolls)
        assert bool(rolls) == bool(dice.rolls), "A refusal must come before any die."
        assert sum(len(roll.faces) for roll in dice.rolls) <= MOST_DICE

    seeds = [
        "2d6+1 assault; 3x 4d6kh3 # at 3-1",
        "(d%*2-d66)/4dF, 8d6!>=5 and 2d6ro1rr<3e5",
        "4d10 ie10 k3 t8 fire\n2d6 (+1) total<=7 morale; d6 drm-1 T-34",
        "100x d6\0+1\0 ford",
    ]
    return Target(read, seeds)


def tables() -> Target:
    """A table, then `@`, then the words of a `resolve` on it and on those that games ship."""
    shipped = [posted.chart for posted in built_in(shipped_library()).values()]

    def read(text: str) -> None:
        table, _, attacks = text.partition("@")
        charts = shipped[:2]
        with refusals_worded():
            reading = FIRST_READING if table.startswith("!") else READING
            found = understand(cells_in_text(table, reading), None, reading)
            charts.append(OwnChart(found.table))
            assert REFEREE("tables.added", "ann", "t", found, narrow(charts[-1].grid()), False)
        for chart in charts:
            with refusals_worded():
                for lookup in look_up_each(chart, "t", attacks):
                    assert REFEREE("tables.working", lookup, lookup.resolve(_dice()))
                assert sum(each.chance for each in lookup.odds()) == 1

    seeds = [
        "Die,1:2,1:1,2:1+\n≤1,AE,AR,EX\n2-5,AR,,DR\n6+,EX,DR,DE@8+4 vs 2+3 +1 1L A; 3-1 # B",
        "| d10 |-1|0|+1,+2|\n|---|:-:|--|--|\n| **0-4** | a | b | c |\n| 5-9 | a | b | c |@2FP",
        "d4 Weather\n1. Clear skies\n2-4. Light rain@north -1 for mud\nsouth",
        "!CRT\n2d6\tClear\tWoods\tNotes\n2-Jan\t1:02:00\t#REF!\tx\n3 or more\t1\t2\ty@wo shift -1",
        "d66;50%;100-149%\n11-36;a;b\n41-66;c;d@\012 5 +1;\0",
    ]
    return Target(read, seeds)


def lists() -> Target:
    def read(text: str) -> None:
        with refusals_worded():
            assert 0 < len(read_cards(text)) <= MOST_CARDS

    return Target(read, ["Ambush, 3x Storm; Truce ×2, 1-55", "```\n- I Corps\n• 2 to 9\n```"])


def deadlines() -> Target:
    def read(text: str) -> None:
        with refusals_worded():
            deadline = read_deadline(text)
            assert SHORTEST <= deadline.seconds <= LONGEST
            assert 0 <= deadline.reminder < deadline.seconds

    seeds = ["2 days, remind 6h before, grace of 1h30m, then play the default", "a week then seat"]
    return Target(read, seeds)


def scenarios() -> Target:
    scenario_file.TRIAL_ORDERS = 8  # The rest of a trial is slow, and seldom reads more of a file.

    def read(text: str) -> None:
        with refusals_worded():
            understood(ScenarioFile(text.encode()).edition(shipped_library()))

    seeds = [
        *re.findall(r"```toml\n(.*?)```", (DOCS / "scenarios.md").read_text("utf-8"), re.DOTALL),
        'game = "hannibal"\n[rules.battle]\nsteadiness.veteran = 3\n[map.areas.1]\naliases = ["x"]',
        'game = "rome-at-war"\nscenario = "watchtower"\nturns = 3\nterrain.hill = ["C3"]',
        'game = "punic-wars"\n\0a.\0a = 1',
    ]
    return Target(read, seeds, longest=30_000, seconds=5)


def commands() -> Target:
    players = Players()
    return Target(players.send, players.seeds, seconds=0.5)


def exports() -> Target:
    forger = Forger()
    return Target(forger.verify, forger.seeds, longest=30_000, seconds=1)


def replies() -> Target:
    mailbox = Mailbox()
    return Target(mailbox.read, mailbox.seeds, longest=LONGEST_TEXT, seconds=1)


TARGETS: dict[str, Callable[[], Target]] = {
    target.__name__: target
    for target in (commands, dice, tables, lists, deadlines, scenarios, exports, replies)
}
