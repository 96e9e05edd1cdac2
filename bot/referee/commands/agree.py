"""`resign`, and all that needs both players' consent: `offer`, `amend`, `rewind` and `dice`."""

import re

from bot.dice.ledger import as_json
from bot.engine.game import Amendment
from bot.engine.instructions import Pending
from bot.engine.names import Names, find, fold
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee import dispatches, moves
from bot.referee.desk import Desk
from bot.referee.hearing import Hearing
from bot.referee.match import Amend, Offer, Peace, Rewind, SetDeadline, SetDice, Terms
from bot.referee.verb import About, Verb
from bot.render.story import standing

_AMENDMENT = re.compile(
    r"(?:(?P<what>strength|position|treasury) (?:of )?(?P<subject>.+?)"
    r"|(?P<first>.+?)(?: s)? (?P<then>strength|position|treasury))"
    r"(?: to (?P<value>.+)| (?P<last>\S+))"
)


async def resign(hearing: Hearing, _: str) -> None:
    side = hearing.acting_side()
    runner = moves.take_up(hearing)
    runner.game.resign(runner.war, side)
    await moves.enter_and_tell(hearing, "resign", runner, before="", side=side)


async def offer(hearing: Hearing, text: str) -> None:
    hearing.my_sides()
    terms = Peace(find(fold(text).removeprefix("a "), "offer", Names.of(_PEACES)) == "draw")
    war = hearing.edition.load(hearing.match.course.state)
    hearing.edition.game.make_peace(war, drawn=terms.drawn)
    propose(hearing, terms, hearing.words("agree.verdict", war.winner) if not terms.drawn else "")


async def amend(hearing: Hearing, text: str) -> None:
    hearing.my_sides()
    if not (found := _AMENDMENT.fullmatch(fold(text))):
        raise NotUnderstood("not_an_amendment")
    parts = (
        found["what"] or found["then"],
        found["subject"] or found["first"],
        found["value"] or found["last"],
    )
    terms, war = Amend(Amendment(*parts)), hearing.edition.load(hearing.match.course.state)
    hearing.edition.game.correct(war, terms.amendment)
    propose(hearing, terms, hearing.edition.words.events(as_json(war.events)))


async def rewind(hearing: Hearing, text: str) -> None:
    hearing.my_sides()
    entries = standing(await hearing.ledgers.entries(hearing.book.ledger.id))
    # A position from before play began, or from under other rules, cannot be taken up again.
    first = max(entry.n for entry in entries if entry.kind in ("join", "rules"))
    found = re.fullmatch(r"(?:to )?(?:entry )?(\d{1,9})", fold(text))
    if not found or int(found[1]) not in (
        e.n for e in entries if first <= e.n < hearing.match.asked
    ):
        raise Refusal("cannot_rewind", first=first, last=hearing.match.asked - 1)
    propose(hearing, Rewind(int(found[1])))


async def dice(hearing: Hearing, text: str) -> None:
    if not text:
        hearing.answer(
            hearing.words("agree.dice", bool(hearing.found and hearing.found.desk.beacon))
        )
        return
    terms = SetDice(
        "beacon" if find(text, "kind of dice", Names.of(_DICE)) == "beacon" else "committed"
    )
    if hearing.has_game:
        hearing.my_seats()
    if hearing.is_playing:
        propose(hearing, terms)
    else:
        _set_dice(hearing, terms)


def propose(hearing: Hearing, terms: Terms, effect: str = "") -> None:
    match = hearing.match
    match.offer, match.offered_in = Offer(hearing.acting_side(), terms), hearing.book.next_n
    hearing.book.enter("offer", match.offer)
    # The buttons name this offer, so that they cannot accept one that has replaced it.
    answers = [hearing.button(verb, f"{verb} {match.offered_in}") for verb in ("accept", "decline")]
    text = hearing.words("agree.offered", as_json(match.offer), effect)
    dispatches.summon(hearing, text, list(match.seats), buttons=answers)


async def accept(hearing: Hearing, entry: str) -> None:
    side, terms = _answer_offer(hearing, entry)
    accepted = hearing.words("agree.accepted", side)
    match terms:
        case SetDeadline():
            set_deadline(hearing, terms)
        case SetDice():
            _set_dice(hearing, terms)
        case Rewind():
            await _rewind(hearing, side, terms.n)
        case Amend():
            runner = moves.take_up(hearing)
            runner.game.correct(runner.war, terms.amendment)
            await moves.enter_and_tell(hearing, "amend", runner, before=accepted, side=side)
        case Peace():
            runner = moves.take_up(hearing)
            runner.game.make_peace(runner.war, drawn=terms.drawn)
            await moves.enter_and_tell(hearing, "accept", runner, before=accepted, side=side)


async def decline(hearing: Hearing, entry: str) -> None:
    side, _terms = _answer_offer(hearing, entry)
    hearing.book.enter("decline", {"side": side})
    dispatches.summon(hearing, hearing.words("agree.declined", side), list(hearing.match.seats))


def set_deadline(hearing: Hearing, terms: SetDeadline) -> None:
    match = hearing.match
    match.deadline, match.paused_at = terms.deadline, None
    match.restart_clock(match.to_play, hearing.now)
    hearing.book.enter("deadline", {"deadline": terms.deadline})
    dispatches.announce_with_questions(hearing, hearing.words("clock.deadline", match.deadline))


def _set_dice(hearing: Hearing, terms: SetDice) -> None:
    book = hearing.open_book()
    book.desk.beacon = terms.dice == "beacon"
    book.enter("dice", {"dice": terms.dice})
    hearing.announce(hearing.words("agree.dice", book.desk.beacon))


async def _rewind(hearing: Hearing, side: str, n: int) -> None:
    match = hearing.match
    earlier = Desk.load(await hearing.ledgers.desk_after(hearing.book.ledger.id, n)).match
    assert earlier
    match.course, match.clock = earlier.course, None
    # Sealed answers may have been seen since, so they are asked for again.
    match.course.pending, match.course.undo_to = Pending(), None
    before = hearing.words("agree.rewound", side, n)
    await moves.enter_and_tell(
        hearing, "rewind", moves.take_up(hearing), before=before, side=side, back_to=n
    )


def _answer_offer(hearing: Hearing, entry: str) -> tuple[str, Terms]:
    sides, match = hearing.my_sides(), hearing.match
    offered, match.offer = match.offer, None
    if not offered or (fold(entry).isdecimal() and fold(entry) != str(match.offered_in)):
        raise Refusal("no_offer")
    if (side := hearing.edition.game.enemy(offered.side)) not in sides:
        raise Refusal("no_offer")
    return side, offered.terms


_PEACES = ("draw", "peace")
_DICE = ("committed", "beacon")

VERBS = (
    Verb("resign", resign, final=True),
    Verb("offer", offer, About.GAME, "terms", True, lambda hearing, _: list(_PEACES)),
    Verb("accept", accept, argument="offer", aliases=("agree",), final=True),
    Verb("decline", decline, argument="offer", aliases=("reject", "refuse")),
    Verb("amend", amend, About.GAME, "correction", True),
    Verb("rewind", rewind, About.GAME, "entry", True),
    Verb("dice", dice, About.OPEN, "kind", offers=lambda hearing, _: list(_DICE)),
)
