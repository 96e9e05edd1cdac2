"""Ending a ledger: `close`."""

from bot.dice.ledger.beacon import round_time
from bot.engine.refusals import Refusal
from bot.referee.pipeline import consent
from bot.referee.pipeline.context import Context
from bot.referee.pipeline.verb import About, Verb
from bot.referee.state.match import LONGEST_SILENCE


async def close(context: Context, _: str) -> None:
    """Closes a dice ledger, a game that has not begun, or one that the beacon holds up."""
    writer, under_way = context.writer, context.is_playing
    if not writer.ledger.is_open:
        raise Refusal("no_ledger")
    if under_way and not (context.beacon_is_overdue and context.my_sides()):
        raise Refusal("game_under_way")
    if _would_drop_a_roll(context):
        raise Refusal("awaiting_beacon")
    snapshot = writer.snapshot
    holders = snapshot.holders_of_secrets if context.is_first_reading else snapshot.keepers
    # The decks go with the ledger, so a stranger to them needs their owners' consent too.
    owners = set(snapshot.deck_owners.values())
    plays = context.command.user in snapshot.participants | owners
    needed = holders if plays else holders | owners
    if context.is_other_game and context.command.user in context.match.people:
        needed = needed | set(context.match.taken_seats)
    if under_way and context.is_other_game and not _all_have_waited(context):
        raise Refusal("awaiting_beacon")
    if under_way or consent.is_given(context, "close", needed):
        writer.close(by_referee=False)
        context.announce(context.words("audit.closed", context.has_game, under_way, bool(holders)))


def _all_have_waited(context: Context) -> bool:
    """No consent can be entered while a roll waits, so secrets stay shut until seats lapse."""
    asking = context.writer.snapshot.asking
    return asking is not None and context.unix_time >= round_time(asking.round) + LONGEST_SILENCE


def _would_drop_a_roll(context: Context) -> bool:
    """Once its round may be public, a roll is given up only if the beacon cannot be reached."""
    asking = context.writer.snapshot.asking
    if not asking or context.is_first_reading or context.beacon_is_overdue:
        return False
    return context.command.at.timestamp() >= round_time(asking.round)


VERBS = (Verb("close", close, About.OPEN, final=True),)
