"""Any text, after any command, in any game, is carried out or refused. The referee never fails."""

from random import Random

import pytest

from bot.referee.pipeline.verbs import VERBS
from bot.referee.referee import shipped_library
from tests.club import said

ODD = [
    *("0", "1", "3", "-1", "99999999999999999999", "²", "٣", "1.5", "2:1", "0:0", "1e9", "all"),
    *(";", ",", ":", "\n", "“", "`", "\x00", "\u202e", "🎲", "<@1>", "{{ x }}", "%s", "\\"),
    *("if", "this turn", "clear", "to", "rome", "carthage", "days", "strength", "position"),
]
ENDINGS = ("resign", "close", "abandon", "accept", "substitute", "computer", "dice", "hint")


async def fuzz(club, game, seed, commands):
    luck, box = Random(seed), club.referee.library.boxes[game]
    reply = await club.start(f"{game} {box.cover.learning_scenario}")
    verbs = [verb.name for verb in VERBS if verb.argument and verb.name not in ENDINGS]
    for _ in range(commands):
        asked = luck.choice(reply.waiting)
        known = [*" ".join(asked.options).split(), *box.game.grammar.openers, *box.cover.stances]
        words = luck.choice(asked.options).split() if luck.random() < 0.7 else []
        for _ in range(luck.randint(1, 3)):
            at = luck.randint(0, len(words))
            words[at : at + luck.randint(0, 1)] = [luck.choice(luck.choice([ODD, known]))]
        text = " ".join([luck.choice(["order", "preview", luck.choice(verbs)]), *words])
        reply = await club.say(asked.user, text, private=True)
        assert "referee has failed" not in said(reply), text
        assert not reply.entry or reply.entry.kind != "fault", text
        if reply.winner:
            break
        reply = reply if reply.waiting else await club.must("ann", "options")
    return await club.verified()


@pytest.mark.parametrize("game", shipped_library().boxes)
@pytest.mark.long
async def test_mangled_commands_leave_a_sound_ledger(club, game):
    assert await fuzz(club, game, seed=1, commands=300)
