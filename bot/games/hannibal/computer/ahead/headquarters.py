"""What is worked out once for a question, whichever leader is being thought about."""

from functools import cache, cached_property

from bot.engine.lookahead import Lookahead
from bot.games.hannibal.computer.ahead import blows
from bot.games.hannibal.computer.ahead.blows import Target
from bot.games.hannibal.computer.ahead.intelligence import Column, Intelligence
from bot.games.hannibal.computer.ahead.raids import Raider, Raids
from bot.games.hannibal.odds import Might
from bot.games.hannibal.war import War

_REPLY, _LAST_REPLY = 0.7, 0.9
"""How much the enemy's best reply counts. Until the last year, some of it can be undone."""
_NEXT_TURN, _LAST_TURN = 0.25, 0.5
"""What a raid that will be in reach next turn is worth now, and if that turn is the last."""
STOPPED = 0.5
"""The share of its next raid that an army loses by being beaten."""


class Headquarters:
    def __init__(self, survey: Intelligence, thought: Lookahead[War]) -> None:
        self.survey, self.thought = survey, thought
        self.reply = _REPLY if survey.future else _LAST_REPLY
        self.next_turn = _NEXT_TURN if survey.future == 1 else _LAST_TURN if survey.future else 0
        self.raider = cache(self._raider)

    @cached_property
    def ours(self) -> dict[str, Target]:
        return blows.targets(self.survey, self.survey.side)

    @cached_property
    def theirs(self) -> dict[str, Target]:
        """An army that is about to do us harm is the more worth beating."""
        survey = self.survey
        targets, reply = blows.targets(survey, survey.enemy), self.reply_to(self.ours)
        for (camp, *_), gain in zip(survey.threats, reply.gains, strict=True):
            targets[camp] = targets[camp]._replace(menace=STOPPED * self.reply * gain)
        return targets

    def reply_to(self, ours: dict[str, Target]) -> Raids:
        """The enemy's best turn against these."""
        return Raids(self.survey, self.survey.threats, ours)

    def raids(self, columns: list[Column]) -> Raids:
        """Our own best with these."""
        return Raids(self.survey, columns, self.theirs)

    def _raider(self, might: Might) -> Raider:
        return Raider(self.survey, might, self.theirs)
