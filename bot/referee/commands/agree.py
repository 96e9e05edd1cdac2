"""`resign`, and all that needs every seat's consent: `offer`, `amend`, `rewind` and `dice`."""

import re
from bisect import bisect_right
from functools import partial

from bot.dice.ledger import REFEREE, as_json
from bot.engine import envoys
from bot.engine.game import Amendment
from bot.engine.instructions import Pending
from bot.engine.names import Names, find, fold
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee import results
from bot.referee.kinds import kind_of
from bot.referee.messages import Button
from bot.referee.pipeline import permissions
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import About, Verb
from bot.referee.play import announce, large_games, moves, relocation
from bot.referee.state.match import (
    Abandon,
    Amend,
    Offer,
    Peace,
    Relocate,
    Rewind,
    SetDeadline,
    SetDice,
    Terms,
    Verdict,
)
from bot.referee.state.snapshot import Snapshot

_AMENDMENT = re.compile(
    r"(?:(?P<what>strength|position|treasury) (?:of )?(?P<subject>.+?)"
    r"|(?P<first>.+?)(?: s)? (?P<then>strength|position|treasury))"
    r"(?: to (?P<value>.+)| (?P<last>\S+))",
    re.DOTALL,
)


async def resign(context: Context, _: str) -> None:
    await kind_of(context.match).resign(context)


async def offer(context: Context, text: str) -> None:
    context.require_under_way()
    context.acting_as()
    propose(context, *kind_of(context.match).read_ending(context, text))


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
    large_games.require_room(context, war.save())
    propose(context, terms, context.words.events(as_json(war.events)))


async def rewind(context: Context, text: str) -> None:
    context.my_sides()
    standing, starts = list[int](), set[int]()
    async for entry in context.ledgers.stream(context.writer.ledger.id):
        del standing[bisect_right(standing, entry.result.get("back_to", entry.n)) :]
        standing.append(entry.n)
        # A position from before play began, or from under other rules, cannot be taken up again.
        starts |= {entry.n} if entry.kind in ("join", "rules") else set()
    first = max(starts.intersection(standing))
    found = re.fullmatch(r"(?:to )?(?:entry )?(\d{1,9})", fold(text))
    if not (found and first <= int(found[1]) < context.match.asked and int(found[1]) in standing):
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
        context.acting_as()
    if context.is_playing or (context.has_game and needs_consent(context)):
        propose(context, terms)
    else:
        _set_dice(context, terms)


def needs_consent(context: Context) -> bool:
    """Whether anyone else has a seat. A player who has yet to join consents by joining."""
    return bool(context.match.people - {context.command.user})


def propose(context: Context, terms: Terms, effect: str = "", *, by: str = "") -> None:
    match = context.match
    match.offer = offered = Offer(by or context.acting_as(), terms)
    match.offered_in, match.agreed = context.writer.next_n, []
    if not context.is_first_reading:
        match.offers, match.unanswered_offers = match.offers + 1, match.unanswered_offers + 1
    awaited = _awaited(context, offered, [])
    for seat in (match.taken_seats[side] for side in awaited if match.other):
        seat.call(context.unix_time, context.downtime)
    context.writer.enter("offer", results.Offered(offered.side, terms))
    text = context.words("agree.offered", as_json(offered), effect)
    how = context.words("agree.how_to_answer", match, awaited)
    announce.summon(context, f"{text}\n{how}", list(match.seats), buttons=_answers(context))


async def accept(context: Context, entry: str) -> None:
    match, (offered, sides) = context.match, _offer_answered(context, entry)
    side, terms = sides[0], offered.terms
    if _could_be_mistaken(context, offered, sides) and not _numbers_in(context, entry):
        raise Refusal("name_the_offer", n=match.offered_in)
    match.agreed += sides
    if awaited := _awaited(context, offered, match.agreed):
        context.writer.enter("assent", results.Assented(context.author, side, awaited))
        context.announce(context.words("agree.assented", side, awaited), buttons=_answers(context))
        return
    match.drop_offer()
    match.unanswered_offers = 0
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
            accepted, runner = context.words("agree.accepted", side), moves.take_up(context)
            runner.game.correct(runner.war, terms.amendment)
            moved = partial(results.Moved, side=side)
            await moves.enter_and_tell(context, "amend", runner, moved, before=accepted)
        case Abandon():
            abandon(context)
        case Peace() | Verdict():
            await kind_of(match).end(context, terms, side)


async def decline(context: Context, entry: str) -> None:
    offered, (side, *_) = _offer_answered(context, entry, may_withdraw=context.is_other_game)
    context.match.drop_offer()
    if side != offered.side:
        context.match.unanswered_offers = 0
    context.writer.enter("decline", results.BySide(side))
    announce.summon(context, context.words("agree.declined", side), list(context.match.seats))


def abandon(context: Context) -> None:
    is_agreed = context.command.user in context.match.people and context.is_other_game
    context.writer.enter("abandon", results.Abandoned(moderator=True))
    context.writer.close(by_referee=True)
    told = context.words("seats.abandoned", None if is_agreed else context.command.name)
    context.announce(told, pings=context.match.people)


def set_deadline(context: Context, terms: SetDeadline) -> None:
    match = context.match
    match.deadline, match.paused_at = terms.deadline, None
    match.restart_clock(match.to_play, context.now)
    context.writer.enter("deadline", results.DeadlineSet(terms.deadline))
    kind_of(match).announce(context, context.words("clock.deadline", match.deadline))


def _set_dice(context: Context, terms: SetDice) -> None:
    writer = context.open_writer()
    writer.snapshot.beacon = terms.dice == "beacon"
    writer.enter("dice", results.DiceChosen(terms.dice))
    context.announce(context.words("agree.dice", writer.snapshot.beacon))


async def _rewind(context: Context, side: str, n: int) -> None:
    match = context.match
    earlier = Snapshot.load(await context.ledgers.snapshot_after(context.writer.ledger.id, n)).match
    assert earlier
    bids, match.course, match.clock = match.course.pending.bids, earlier.course, None
    # Sealed answers may have been seen since, so they are asked for again.
    match.course.pending = await _bids_kept(context, n, earlier.course.pending)
    kept = dict(match.course.pending.bids)
    match.course.undo_to = None
    before = context.words("agree.rewound", side, n)
    await moves.enter_and_tell(
        context,
        "rewind",
        moves.take_up(context),
        partial(results.WentBack, side=side, back_to=n),
        before=before,
    )
    for bidder, bid in bids.items():
        if bid != kept.get(bidder) and bidder not in match.computer_sides:
            told = context.words("away.bid_rewound", bid, kept.get(bidder))
            context.whisper(match.players[bidder], told)


async def _bids_kept(context: Context, n: int, earlier: Pending) -> Pending:
    """A rewind to entry `n` wipes no bid for envoys. Those that were opened since stand fixed."""
    async for entry in context.ledgers.stream(context.writer.ledger.id, since=n + 1):
        played = results.result_of(entry)
        if isinstance(played, results.Played) and any(
            r.purpose == envoys.ROLL for r in entry.rolls
        ):
            if shown := {x.side: x for x in reversed(played.orders) if envoys.is_bid(x.order)}:
                return Pending(bids=shown, bids_shown=True)
            break
    return Pending(bids=earlier.bids, bids_shown=earlier.bids_shown)


def _awaited(context: Context, offered: Offer, agreed: list[str]) -> list[str]:
    """The seats that have yet to accept. Where there is no other, the proposer's own must."""
    match = context.match
    if isinstance(offered.terms, Abandon):
        needed = kind_of(match).guarded_seats(context)
    else:
        needed = [side for side in match.taken_seats if side != offered.side]
    return [side for side in needed or match.taken_seats if side not in agreed]


def _answers(context: Context) -> list[Button]:
    """They name this offer, so that they cannot accept one that has replaced it."""
    n = context.match.offered_in
    return [context.button(verb, f"{verb} {n}") for verb in ("accept", "decline")]


def _offer_answered(
    context: Context, entry: str, *, may_withdraw: bool = False
) -> tuple[Offer, list[str]]:
    """The open offer, and those of the user's sides that it waits for."""
    mine, match = list(context.my_seats()), context.match
    # `accept if you give me Capua` must not pass for a plain yes.
    unread = [word for word in fold(entry).split() if word not in _ABOUT_THE_OFFER]
    if unread and not "".join(unread).isdecimal() and not context.is_first_reading:
        raise NotUnderstood("answer_alone")
    if not (offered := match.offer) or _numbers_in(context, entry) - {str(match.offered_in)}:
        raise Refusal("no_offer")
    awaited = _awaited(context, offered, match.agreed)
    if not (sides := [side for side in mine if side in awaited or may_withdraw]):
        raise Refusal("no_offer")
    return offered, sides


def _numbers_in(context: Context, text: str) -> set[str]:
    """A button gives the number of its offer's entry."""
    words = [fold(text)] if context.is_first_reading else fold(text).split()
    return set(filter(str.isdecimal, words))


def _could_be_mistaken(context: Context, offered: Offer, sides: list[str]) -> bool:
    """Whether it may have been swapped in for another, just before a plain `accept` arrived."""
    match, terms = context.match, offered.terms
    if context.command.user in (REFEREE, match.players.get(offered.side)):
        return False
    is_a_defeat = isinstance(terms, Verdict) and bool(set(terms.winners) - set(sides))
    return (match.offers if is_a_defeat else match.unanswered_offers) > 1


def _endings(context: Context, _: str) -> list[str]:
    return kind_of(context.match).endings(context) if context.has_game else []


_ABOUT_THE_OFFER = fold(
    "it the this that your a offer proposal entry draw peace amendment correction rewind deadline"
    " dice move result thanks"
).split()
_DICE = ("committed", "beacon")

VERBS = (
    Verb("resign", resign, final=True),
    Verb("offer", offer, argument="terms", required=True, offers=_endings),
    Verb("accept", accept, argument="offer", aliases=("agree",), final=True),
    Verb("decline", decline, argument="offer", aliases=("reject", "refuse")),
    Verb("amend", amend, argument="correction", required=True),
    Verb("rewind", rewind, argument="entry", required=True),
    Verb("dice", dice, About.OPEN, argument="kind", offers=lambda context, _: list(_DICE)),
)
