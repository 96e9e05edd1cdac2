"""A position on a table, with scripted dice, for tests of any game's rules."""

from copy import deepcopy

import pytest

from bot.dice.ledger import as_json
from bot.dice.rolls import Dice
from bot.engine.instructions import Pending
from bot.engine.refusals import Refusal
from bot.engine.runner import Runner
from bot.referee.pipeline.refusals import explain


class Table:
    """Saves and reloads the game at every order, and puts everything that happens into words."""

    def __init__(self, edition, war, dice=()):
        self.edition, self.war, self.dice = edition, war, list(dice)
        self.pending, self.instructions = Pending(), {}
        self.events, self.dropped, self.text = [], [], ""

    def settle(self):
        """Run the procedures on top of the stack."""
        return self._run(Runner.start)

    def order(self, side, text, dice=()):
        self.dice += dice
        return self._run(lambda runner: runner.submit(side, text))

    def refused(self, side, text):
        """The refusal, with its wording as `text`. The position is left as it was."""
        with pytest.raises(Refusal) as caught:
            self.order(side, text)
        caught.value.text = explain(self.edition.words, caught.value)
        return caught.value

    @property
    def prompts(self):
        prompts = self.edition.game.prompts(self.war)
        answered = self.pending.secrets if self.war.question and self.war.question.sealed else ()
        return [prompt for prompt in prompts if prompt.side not in answered]

    @property
    def queues(self):
        return self.pending.queues

    def last(self, kind):
        return next(event for event in reversed(self.events) if isinstance(event, kind))

    def _run(self, act):
        war = self.edition.load(self.war.save(), Dice(self._face))
        runner = Runner(self.edition.game, war, deepcopy(self.pending), self.instructions)
        act(runner)
        self.war, self.pending, self.dropped = war, runner.pending, runner.dropped
        self.events += war.events
        words, told = self.edition.words, [e for e in as_json(war.events) if e["event"] != "Report"]
        asked = [words(f"questions.{p.question}", as_json(p.brief)) for p in self.prompts]
        self.text = "\n".join([words.events(told), words.headlines(told), *asked])
        return self

    def _face(self, sides):
        assert self.dice, "the script has run out of dice"
        assert 1 <= self.dice[0] <= sides
        return self.dice.pop(0)
