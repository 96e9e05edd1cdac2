"""Tells the channel, and each player in private, what an entry did in a game."""

from bot.dice.ledger import Entry
from bot.engine.runner import Runner
from bot.referee.pipeline.context import Context
from bot.referee.play import announce
from bot.render.story import chapters, events_of


async def tell(context: Context, entry: Entry, runner: Runner, *, before: str, began: int) -> None:
    """`before` is said first. `began` is the entry in which the turn began."""
    words = context.edition.words
    _tell_owners(context, runner)
    *ended, rest = chapters(entry.result["events"])
    if ended:
        earlier = await context.ledgers.entries(context.writer.ledger.id, since=began)
        turns = chapters(events_of([*earlier, entry]))[-len(ended) - 1 : -1]
        for part, turn in zip(ended, turns, strict=True):
            assert turn.view
            if told := "\n".join(filter(None, [before, words.events(part.events)])):
                context.announce(told, files=announce.pictures(context, part.events))
            context.announce(
                announce.report(context, turn), files=announce.maps(context, turn.view)
            )
            before = ""
    announce.announce_with_questions(
        context,
        "\n".join(filter(None, [before, words.events(rest.events)])),
        "\n".join(announce.dropped(context, (drop for drop in runner.dropped if not drop.private))),
        files=announce.pictures(context, rest.events),
    )


def _tell_owners(context: Context, runner: Runner) -> None:
    """In private: what a player's secret orders did, and which of them failed."""
    for side, user in context.match.players.items():
        given = [g for g in runner.given if g.side == side and g.by in ("standing", "ahead")]
        failed = [drop for drop in runner.dropped if drop.side == side and drop.private]
        news = [context.words("play.proxied", context.writer.ledger, given)] if given else []
        if news := news + announce.dropped(context, failed):
            context.whisper(user, "\n".join(news))
