import ast
from pathlib import Path

import pytest

from bot.referee.referee import shipped_library
from bot.render.wording import REFEREE, with_and_without_theirs

SOURCE = Path(__file__).parents[2] / "bot"
REASON_AT = {"Refusal": 0, "NotUnderstood": 0, "Ambiguous": 0, "Illegal": 1}


def refusals_in(folder):
    """The reason, and the names of the facts, of each refusal that is spelt out in the source."""
    for file in folder.rglob("*.py"):
        for call in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in REASON_AT:
                reason, facts = call.args[REASON_AT[call.func.id]], {k.arg for k in call.keywords}
                if isinstance(reason, ast.Constant):
                    yield reason.value, facts - {None}


def unworded(folder, words):
    macros = words.macros("refusals")
    return [
        reason
        for reason, facts in refusals_in(folder)
        if reason not in macros or not facts <= set(macros[reason].arguments)
    ]


@pytest.mark.parametrize("layer", ["dice", "engine", "referee"])
def test_every_refusal_of_the_referees_has_words(layer):
    assert unworded(SOURCE / layer, REFEREE) == []


@pytest.mark.parametrize("game", shipped_library().boxes)
def test_every_refusal_of_a_games_has_words(game):
    box = shipped_library().boxes[game]
    words = box.edition(box.cover.default_scenario).words
    assert unworded(SOURCE / "games" / game.replace("-", "_"), words) == []


def test_what_a_user_wrote_is_escaped_and_can_be_left_out():
    full, bare = with_and_without_theirs(REFEREE("refusals.no_such_rule", topic='*a* "<b>"'))
    assert '“\\*a\\* "\\<b\\>"”' in full
    assert "“…”" in bare
