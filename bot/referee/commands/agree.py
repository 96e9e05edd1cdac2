"""`resign`, and all that needs both players' consent: `offer`, `amend`, `rewind` and `dice`."""

import re
from functools import partial

from bot.dice.ledger import as_json
from bot.engine.game import Amendment
from bot.engine.instructions import Pending
from bot.engine.names import Names, find, fold
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee import results
from bot.referee.pipeline import permissions
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import About, Verb
from bot.referee.play import announce, moves, relocation
from bot.referee.state.match import (
    Amend,
    Offer,
    Peace,
    Relocate,
    Rewind,
    SetDeadline,
    SetDice,
    Terms,
)
from bot.referee.state.snapshot import Snapshot
from bot.render.story import standing

_AMENDMENT = re.compile(
    r"(?:(?P<what>strength|position|treasury) (?:of )?(?P<subject>.+?)"
    r"|(?P<first>.+?)(?: s)? (?P<then>strength|position|treasury))"
    r"(?: to (?P<value>.+)| (?P<last>\S+))"
)


async def resign(context: Context, _: str) -> None:
    side = context.acting_side()
    runner = moves.take_up(context)
    runner.game.resign(runner.war, side)
    await moves.enter_and_tell(context, "resign", runner, partial(results.Moved, side=side))


async def offer(context: Context, text: str) -> None:
    context.my_sides()
    terms = Peace(find(fold(text).removeprefix("a "), "offer", Names.of(_PEACES)) == "draw")
    war = context.edition.load(context.match.course.state)
    context.edition.game.make_peace(war, drawn=terms.drawn)
    propose(context, terms, context.words("agree.verdict", war.winner) if not terms.drawn else "")


async def amend(context: Context, text: str) -> None:
    context.my_sides()
    if not (found := _AMENDMENT.fullmatch(fold(text))):
        raise NotUnderstood("not_an_amendment")
    parts = (
        found["what"] or found["then"],
        found["subject"] or found["first"],
        found["value"] or found["last"],
    )
    terms, war = Amend(Amendment(*parts)), context.edition.load(context.match.course.state)
    context.edition.game.correct(war, terms.amendment)
    propose(context, terms, context.words.events(as_json(war.events)))


async def rewind(context: Context, text: str) -> None:
    context.my_sides()
    entries = standing(await context.ledgers.entries(context.writer.ledger.id))
    # A position from before play began, or from under other rules, cannot be taken up again.
    first = max(entry.n for entry in entries if entry.kind in ("join", "rules"))
    found = re.fullmatch(r"(?:to )?(?:entry )?(\d{1,9})", fold(text))
    if not found or int(found[1]) not in (
        e.n for e in entries if first <= e.n < context.match.asked
    ):
        raise Refusal("cannot_rewind", first=first, last=context.match.asked - 1)
    propose(context, Rewind(int(found[1])))


async def dice(context: Context, text: str) -> None:
    if not text:
        context.answer(
            context.words("agree.dice", bool(context.found and context.found.snapshot.beacon))
        )
        return
    terms = SetDice(
        "beacon" if find(text, "kind of dice", Names.of(_DICE)) == "beacon" else "committed"
    )
    permissions.require(context, "dice KIND")
    if context.has_game:
        context.my_seats()
    if context.is_playing:
        propose(context, terms)
    else:
        _set_dice(context, terms)


def propose(context: Context, terms: Terms, effect: str = "") -> None:
    match = context.match
    match.offer, match.offered_in = Offer(context.acting_side(), terms), context.writer.next_n
    context.writer.enter("offer", results.Offered(match.offer.side, terms))
    # The buttons name this offer, so that they cannot accept one that has replaced it.
    answers = [context.button(verb, f"{verb} {match.offered_in}") for verb in ("accept", "decline")]
    text = context.words("agree.offered", as_json(match.offer), effect)
    announce.summon(context, text, list(match.seats), buttons=answers)


async def accept(context: Context, entry: str) -> None:
    side, terms = _answer_offer(context, entry)
    accepted = context.words("agree.accepted", side)
    moved = partial(results.Moved, side=side)
    match terms:
        case Relocate():
            await relocation.move(context, terms)
        case SetDeadline():
            set_deadline(context, terms)
        case SetDice():
            _set_dice(context, terms)
        case Rewind():
            await _rewind(context, side, terms.n)
        case Amend():
            runner = moves.take_up(context)
            runner.game.correct(runner.war, terms.amendment)
            await moves.enter_and_tell(context, "amend", runner, moved, before=accepted)
        case Peace():
            runner = moves.take_up(context)
            runner.game.make_peace(runner.war, drawn=terms.drawn)
            await moves.enter_and_tell(context, "accept", runner, moved, before=accepted)


async def decline(context: Context, entry: str) -> None:
    side, _terms = _answer_offer(context, entry)
    context.writer.enter("decline", results.BySide(side))
    announce.summon(context, context.words("agree.declined", side), list(context.match.seats))


def set_deadline(context: Context, terms: SetDeadline) -> None:
    match = context.match
    match.deadline, match.paused_at = terms.deadline, None
    match.restart_clock(match.to_play, context.now)
    context.writer.enter("deadline", results.DeadlineSet(terms.deadline))
    announce.announce_with_questions(context, context.words("clock.deadline", match.deadline))


def _set_dice(context: Context, terms: SetDice) -> None:
    writer = context.open_writer()
    writer.snapshot.beacon = terms.dice == "beacon"
    writer.enter("dice", results.DiceChosen(terms.dice))
    context.announce(context.words("agree.dice", writer.snapshot.beacon))


async def _rewind(context: Context, side: str, n: int) -> None:
    match = context.match
    earlier = Snapshot.load(await context.ledgers.snapshot_after(context.writer.ledger.id, n)).match
    assert earlier
    match.course, match.clock = earlier.course, None
    # Sealed answers may have been seen since, so they are asked for again.
    match.course.pending, match.course.undo_to = Pending(), None
    before = context.words("agree.rewound", side, n)
    await moves.enter_and_tell(
        context,
        "rewind",
        moves.take_up(context),
        partial(results.WentBack, side=side, back_to=n),
        before=before,
    )


def _answer_offer(context: Context, entry: str) -> tuple[str, Terms]:
    sides, match = context.my_sides(), context.match
    offered, match.offer = match.offer, None
    # `accept if you give me Capua` must not pass for a plain yes.
    unread = [word for word in fold(entry).split() if word not in _ABOUT_THE_OFFER]
    if unread and not "".join(unread).isdecimal() and not context.is_first_reading:
        raise NotUnderstood("answer_alone")
    if not offered or _names_another(context, entry):
        raise Refusal("no_offer")
    if (side := context.edition.game.enemy(offered.side)) not in sides:
        raise Refusal("no_offer")
    return side, offered.terms


def _names_another(context: Context, text: str) -> bool:
    """A button gives the number of its offer's entry."""
    words = [fold(text)] if context.is_first_reading else fold(text).split()
    return any(word.isdecimal() and word != str(context.match.offered_in) for word in words)


_ABOUT_THE_OFFER = fold(
    "it the this that your a offer proposal entry draw peace amendment correction rewind deadline"
    " dice move thanks"
).split()
_PEACES = ("draw", "peace")
_DICE = ("committed", "beacon")

VERBS = (
    Verb("resign", resign, final=True),
    Verb("offer", offer, argument="terms", required=True, offers=lambda context, _: list(_PEACES)),
    Verb("accept", accept, argument="offer", aliases=("agree",), final=True),
    Verb("decline", decline, argument="offer", aliases=("reject", "refuse")),
    Verb("amend", amend, argument="correction", required=True),
    Verb("rewind", rewind, argument="entry", required=True),
    Verb("dice", dice, About.OPEN, argument="kind", offers=lambda context, _: list(_DICE)),
)
