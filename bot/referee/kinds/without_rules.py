"""Any other game: up to twelve seats, whose players say who is to play and who has won."""

import re

from markupsafe import Markup
from msgspec.structs import replace

from bot.dice.ledger import REFEREE, Entry
from bot.engine.names import fold
from bot.engine.refusals import NotUnderstood, Refusal
from bot.referee import results
from bot.referee.anygame import flow, record, rounds, seat_names
from bot.referee.history.filters import Found
from bot.referee.kinds.kind import Heading, Kind, Overview
from bot.referee.library import Library
from bot.referee.messages import Button
from bot.referee.pipeline.context import Context
from bot.referee.state.clocks import Deadline
from bot.referee.state.match import DRAW, Ending, Match, Seat, Verdict
from bot.render.wording import WITHOUT_RULES

_DRAWN = ("draw", "tie", "peace")
_UNDECIDED = ("end", "to end", "no winner", "no result", "end the game", "to end the game")
_VICTORY = re.compile(
    r"(?:(?:victory|win|winners?|result)\b:?(?: to| for| by| is| are)? (?P<after>.+))"
    r"|(?P<before>.+?) (?:wins?|won|ha(?:s|ve) won|victory)"
)


class WithoutRules(Kind):
    def side_named(self, context: Context, text: str) -> str:
        return seat_names.seat_named(context.match, text)

    def without_side(self, context: Context, text: str) -> tuple[str | None, str]:
        return seat_names.without_seat(context.match, text)

    async def fill(self, context: Context, side: str, seat: Seat) -> None:
        match = context.match
        _require_no_other_secrets(context, side, seat.user)
        match.seats[side], match.asked = seat, context.writer.next_n
        flow.turn_to_next(context, afresh=True)
        context.writer.enter("join", results.Seated(seat.name, side))
        flow.prompt(context, context.words("start.joined", match, side))
        if side in context.writer.snapshot.keepers:
            context.whisper(seat.user, self.inheritance(context, side))

    def guarded_seats(self, context: Context) -> list[str]:
        keepers = context.writer.snapshot.keepers.union(context.other.redrafted)
        return [side for side in context.match.seats if side in keepers and context.has_say(side)]

    def pass_seat(self, context: Context, side: str, user: str) -> None:
        if user == REFEREE:
            raise Refusal("no_rules")
        _require_no_other_secrets(context, side, user)
        if side in context.other.vacated:
            context.other.vacated.remove(side)
        else:
            _remember_player(context, side)

    def reseated(self, context: Context) -> None:
        flow.turn_to_next(context, afresh=False)

    def inheritance(self, context: Context, side: str) -> Markup:
        snapshot = context.writer.snapshot
        sealed = rounds.own_orders(context, [side]) if side in snapshot.sealed_by else ""
        ledger = context.writer.ledger
        return context.words("seats.inherited", ledger, side, sealed, bool(snapshot.decks))

    async def resign(self, context: Context) -> None:
        """It ends the game only where that leaves one side the winner, or nobody at all."""
        match, other, writer = context.match, context.other, context.writer
        side, has_begun = context.holder, not match.empty_seats
        rest = [each for each in match.taken_seats if each != side]
        if has_begun and (len(match.seats) == 2 or not rest):
            match.winner = next(iter(rest), None)
            _close(context, "resign", results.Resigned(context.author, side, match.winner))
            flow.prompt(context, context.words("agree.resigned", side))
            return
        _remember_player(context, side)
        if context.command.user in other.last_held:
            match.former_players.append(match.players[side])
        match.seats[side] = None
        match.drop_offer()
        other.vacated += [side] if has_begun else []
        was_his_move = has_begun and other.mover == side
        if was_his_move:
            other.mover, match.asked = flow.next_after(match, side), writer.next_n
        flow.turn_to_next(context, afresh=was_his_move and match.to_play == [side])
        writer.enter("resign", results.Resigned(context.author, side))
        flow.prompt(context, context.words("agree.left", side, has_begun))

    def endings(self, context: Context) -> list[str]:
        return ["draw", *(f"victory to {side}" for side in context.match.seats), "no winner"]

    def read_ending(self, context: Context, text: str) -> tuple[Ending, str]:
        words = fold(text).removeprefix("a ")
        if words in _DRAWN or words in _UNDECIDED:
            return Verdict(drawn=words in _DRAWN), ""
        if not (found := _VICTORY.fullmatch(words)):
            raise NotUnderstood("not_a_result", side=next(iter(context.match.seats)))
        named = _seats_in(context, found["after"] or found["before"])
        return Verdict(winners=tuple(side for side in context.match.seats if side in named)), ""

    async def end(self, context: Context, terms: Ending, side: str) -> None:
        assert isinstance(terms, Verdict)
        # No seat's name has a comma in it.
        context.match.winner = winner = DRAW if terms.drawn else ", ".join(terms.winners) or None
        _close(context, "accept", results.Ended(context.author, side, winner))
        flow.prompt(context, context.words("agree.accepted", side))

    def binds(self, deadline: Deadline) -> bool:
        """Any does, since sealed orders are opened when it falls."""
        return True

    async def go_on_without(self, context: Context, expiry: results.Rang) -> bool:
        match, other, writer = context.match, context.other, context.writer
        if flow.round_is_open(context):
            writer.enter("timer", expiry)
            opened = rounds.open_by_referee(context)
            late = context.words("clock.too_late", match, expiry)
            flow.prompt(context, late, rounds.published(context, opened))
            return True
        by_default = match.deadline and match.deadline.then == "default"
        following = other.mover and flow.next_after(match, other.mover)
        # Once round the table is enough, or a game that all have left would go on for ever.
        if not by_default or not following or other.missed >= len(match.taken_seats):
            return False
        other.mover, other.has_passed, other.missed = following, True, other.missed + 1
        match.asked = writer.next_n
        flow.turn_to_next(context, afresh=True)
        writer.enter("timer", replace(expiry, to=following))
        flow.prompt(context, context.words("clock.too_late", match, expiry))
        return True

    def questions(self, context: Context) -> Markup:
        return flow.questions(context)

    def buttons(self, context: Context) -> list[Button]:
        return flow.buttons(context)

    def announce(self, context: Context, *paragraphs: str) -> None:
        flow.prompt(context, *paragraphs)

    def heading(self, library: Library, match: Match) -> Heading:
        assert match.other
        return Heading(WITHOUT_RULES, match.other.title, match.other.turn)

    def overview(self, context: Context) -> Overview:
        buttons = [context.button(verb, verb) for verb in ("status", "log")]
        if context.is_playing:
            buttons = [*flow.buttons(context, lapsing=False), *buttons]
        summary = context.words("look.status", context.match)
        return Overview(summary, flow.questions(context), buttons, [])

    async def status(self, context: Context) -> None:
        await record.status(context)

    async def report(self, context: Context, turn: str) -> None:
        await record.report(context, turn)

    def search(self, context: Context, entries: list[Entry], words: list[str]) -> Found:
        return record.search(context, entries, words)

    def usual_filters(self, context: Context) -> list[str]:
        return ["rolls", "cards", "notes", *context.match.seats]


def _require_no_other_secrets(context: Context, side: str, user: str) -> None:
    """Nobody gets to see two seats' secrets, unless he took both seats before there were any."""
    match, keepers = context.match, context.writer.snapshot.keepers
    held = match.sides_of(user) if not match.empty_seats or side in keepers else []
    if others := {*held, *context.other.last_held.get(user, ())} - {side}:
        raise Refusal("had_another_seat", sides=sorted(others))


def _remember_player(context: Context, side: str) -> None:
    """Before play begins, a seat that has no secrets can be left without a trace."""
    match, last_held = context.match, context.other.last_held
    if not match.empty_seats or side in context.writer.snapshot.keepers:
        user = match.players[side]
        last_held[user] = sorted({*last_held.get(user, ()), side})


def _seats_in(context: Context, words: str) -> set[str]:
    match = context.match
    whole, rest = seat_names.without_seat(match, words)
    if whole and not rest:
        return {whole}
    named = filter(None, re.split(r" ?, ?(?:and )?| and ", words))
    return {context.holder if x in ("i", "me") else seat_names.seat_named(match, x) for x in named}


def _close(context: Context, kind: str, result: results.Result) -> None:
    match = context.match
    match.to_play, match.clock, match.offer = [], None, None
    context.writer.enter(kind, result)
    context.writer.close(by_referee=True)
