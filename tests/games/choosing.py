"""Checks of `Question.choices` that serve every game. `benchmarks.choices` runs them at length."""

import heapq
import time
from itertools import count
from random import Random

from bot.dice.rolls import Dice
from bot.engine.choices import words_of
from bot.engine.envoys import Bid, is_bid
from bot.engine.instructions import Given
from bot.engine.runner import Runner
from bot.referee.pad import drafts as pad

LONGEST_LABEL = 80
"""What a button can hold."""
MOST_TRIES = 300
"""How many complete drafts are played in search of one order."""


def seeded_dice(seed):
    rng = Random(seed)
    return Dice(lambda sides: rng.randint(1, sides))


def label(edition, choice):
    return pad.label(edition.words, choice)


def walk(edition, war, question, rng, timings=None):
    """The draft of a complete order, reached by choosing at random. Checks each list on the way."""
    chosen, listing = None, lambda: question.choices(war)
    before = war.save()
    while True:
        began = time.process_time()
        choices = list(listing())
        if timings is not None:
            timings.append(time.process_time() - began)
        if not choices:
            assert chosen, f"{question.kind} has no choices"
            assert chosen.complete, f"`{chosen.draft}` is a dead end"
            break
        drafts = [choice.draft for choice in choices]
        assert len(set(drafts)) == len(drafts), f"a draft is offered twice: {drafts}"
        # A section comes first, so that the many marches do not crowd out the one attack.
        section = rng.choice(sorted({choice.section for choice in choices}))
        choice = rng.choice([choice for choice in choices if choice.section == section])
        assert pad.heading(edition.words, choice) or not any(section)
        assert 0 < len(text := label(edition, choice)) <= LONGEST_LABEL, text
        if chosen:
            assert words_of(chosen.draft) < words_of(choice.draft), (chosen.draft, choice.draft)
        chosen, listing = choice, choice.then
        if not listing or (chosen.complete and rng.random() < 0.5):
            assert chosen.complete, f"`{chosen.draft}` is a dead end"
            break
    assert war.save() == before, "listing the choices changed the game"
    return chosen.draft


def effect(edition, war, side, text, seed=1):
    """The state and the events after an order, with the dice of this seed."""
    trial = edition.game.copy(war)
    trial.dice = seeded_dice(seed)
    if trial.question.sealed:
        edition.game.apply(trial, Given(side, text, "player"))
    else:
        Runner(edition.game, trial).submit(side, text)
    return trial.save(), trial.events


def build(edition, war, side, order):
    """The choices that lead to an order with the same effect as this one, or None.

    Drafts are tried in order of their likeness to its words.
    """
    wanted, words = effect(edition, war, side, order), words_of(order)
    waiting, ticket, tries = [], count(), 0

    def offer(path, choices):
        for choice in choices:
            said = words_of(choice.draft)
            unlike = (said - words).total() - 2 * (said & words).total()
            heapq.heappush(waiting, (unlike, next(ticket), [*path, choice]))

    offer([], next(q for q in war.questions if q.side == side).choices(war))
    while waiting and tries < MOST_TRIES:
        *_, path = heapq.heappop(waiting)
        if path[-1].complete:
            tries += 1
            if effect(edition, war, side, path[-1].draft) == wanted:
                return path
        if path[-1].then:
            offer(path, path[-1].then())
    return None


def play_by_choices(edition, seed, messages=None, options=(), timings=None):
    """Both sides choose at random, to the end or for so many messages. Nothing may be refused."""
    rng = Random(seed)
    runner = _begin(edition, seed, options)
    for _ in _messages(runner.war, messages):
        question = runner.unanswered[0]
        draft = walk(edition, runner.war, question, rng, timings)
        runner = _send(runner, question.side, draft)
        assert not any(drop.refusal for drop in runner.dropped), (draft, runner.dropped)
    return runner.war


def build_computers_orders(edition, seed, messages=None, options=()):
    """The computer plays both sides. Gives the choices that build each of its orders."""
    rng, game, paths = Random(seed), edition.game, []
    runner = _begin(edition, seed, options)
    # A message holds several orders. The twin follows one at a time, with the same dice.
    twin = _begin(edition, seed, options).war
    for _ in _messages(runner.war, messages):
        side = runner.unanswered[0].side
        runner = _send(runner, side, game.consult(runner.war, side, rng).text)
        for given in runner.given:
            while isinstance(bid := twin.question, Bid) and not (
                is_bid(given.order) and given.side == bid.side
            ):
                game.skip(twin)
            if given.by == "player" and not is_bid(given.order):
                path = build(edition, twin, given.side, given.order)
                assert path, f"`{given.order}` cannot be built (seed {seed})"
                paths.append(path)
            game.apply(twin, given)
    return paths


def _begin(edition, seed, options):
    runner = Runner(edition.game, edition.load(edition.set_up(options), seeded_dice(seed)))
    runner.start()
    return runner


def _messages(war, most):
    for n in count():
        if war.winner or n == most:
            return
        yield n


def _send(last, side, text):
    last.war.dice.rolls.clear()
    runner = Runner(last.game, last.war, last.pending)
    try:
        runner.submit(side, text)
    except Exception as error:
        error.add_note(f"{side} sent `{text}`")
        raise
    return runner
