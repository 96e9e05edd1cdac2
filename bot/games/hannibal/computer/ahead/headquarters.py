"""What is worked out once for a question, whichever leader is being thought about."""

from functools import cache, cached_property

from bot.engine.lookahead import Lookahead
from bot.games.hannibal.computer.ahead import blows
from bot.games.hannibal.computer.ahead.blows import Target
from bot.games.hannibal.computer.ahead.intelligence import Column, Intelligence
from bot.games.hannibal.computer.ahead.raids import Raider, Raids
from bot.games.hannibal.odds import Might
from bot.games.hannibal.war import War


class Headquarters:
    def __init__(self, survey: Intelligence, thought: Lookahead[War]) -> None:
        self.survey, self.thought = survey, thought
        self.weights = survey.weights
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
            targets[camp] = targets[camp]._replace(
                menace=self.weights.stopped * self.weights.reply * gain
            )
        return targets

    def reply_to(self, ours: dict[str, Target]) -> Raids:
        """The enemy's best turn against these."""
        return Raids(self.survey, self.survey.threats, ours)

    def raids(self, columns: list[Column]) -> Raids:
        """Our own best with these."""
        return Raids(self.survey, columns, self.theirs)

    def _raider(self, might: Might) -> Raider:
        return Raider(self.survey, might, self.theirs)
