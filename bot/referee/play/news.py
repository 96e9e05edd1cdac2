"""Tells the channel, and each player in private, what an entry did in a game.

Each thing is told once, by its headline; the sums are in `log`. The computer's entries are held
until its turn is over, and then told together from the ledger, so a crash loses none of them.
"""

from markupsafe import Markup

from bot.dice.ledger import REFEREE, Entry, as_json
from bot.engine.events import Report
from bot.engine.runner import Dropped, Runner
from bot.referee.messages import MapFile
from bot.referee.pipeline.context import Context
from bot.referee.play import announce
from bot.render.story import Happened, chapters, events_of
from bot.render.wording import Wording

MOST_HELD = 60
"""Entries, so that one report is never more than a few messages."""
MOST_MAPS = 2


def hold(context: Context, runner: Runner) -> int | None:
    """The first entry that will not have been told in full, once the one being made is told of.

    A person's entry is told at once, up to where it begins the computer's turn. With no people,
    so is each entry that ends a turn.
    """
    match, writer = context.match, context.writer
    turn_ended = any(isinstance(event, Report) for event in runner.war.events)
    if not set(match.to_play) & set(match.computer_sides) or _public_drops(context, runner):
        return None
    if not _is_computers(writer.source) or (turn_ended and not match.people):
        return writer.next_n if turn_ended else None
    first = writer.next_n if match.untold is None else match.untold
    return None if writer.next_n - first >= MOST_HELD else first


async def tell(
    context: Context,
    entry: Entry,
    runner: Runner,
    *,
    before: str,
    began: int = 0,
    since: int | None = None,
) -> None:
    """`before` says what the command was. `since` is what `hold` last gave."""
    _tell_owners(context, runner)
    own, words = entry.result["events"], context.edition.words
    if context.match.untold is not None:
        if _is_held_whole(context, entry):
            return
        own = own[: len(own) - len(chapters(own)[-1].events)]
    held = [] if since is None else await _held_events(context, since)
    events = [*held, *own]
    if entry.kind == "order" and context.command.user == REFEREE:
        # Its orders are told by what they did. One that did nothing is left to the next prompt.
        told = [story(words, events) or ("" if announce.questions(context) else before)]
    else:
        told = [story(words, held), before, story(words, own)]
    pictures = [*announce.pictures(context, events), *_maps(context, events)]
    details = f"log from {entry.n if since is None else since}"
    announce.announce_with_questions(
        context,
        "\n".join(filter(None, told)),
        "\n".join(announce.dropped(context, _public_drops(context, runner))),
        files=sorted(pictures, key=lambda picture: picture.view.turn),
        more=[context.button(str(words("play.details")), details)] if events else [],
    )


async def _held_events(context: Context, since: int) -> list[Happened]:
    first, *rest = await context.ledgers.entries(context.writer.ledger.id, since=since)
    events = first.result["events"]
    return [
        *(events if _is_held_whole(context, first) else chapters(events)[-1].events),
        *events_of(rest),
    ]


def _is_held_whole(context: Context, entry: Entry) -> bool:
    """Of any other entry, only the part that begins the next turn is held."""
    ends_turn = any(event["event"] == "Report" for event in entry.result["events"])
    return _is_computers(entry.source) and bool(context.match.people or not ends_turn)


def _is_computers(source: str) -> bool:
    """An entry that waited for the beacon is not: it is told at once, as its wait was."""
    return source.startswith("computer:")


def story(words: Wording, events: list[Happened]) -> Markup:
    """Headlines in order, with the score wherever a turn ended."""
    parts, score = [], "sheets.score" if "score" in words.macros("sheets") else "sheets.standing"
    for chapter in chapters(events):
        lines = [words.headlines(chapter.events)]
        if view := chapter.view:
            lines.append(words("play.turn_ended", view, words(score, as_json(view.sheet))))
        parts.append(Markup("\n").join(filter(None, lines)))
    return Markup("\n\n").join(filter(None, parts))


def _maps(context: Context, events: list[Happened]) -> list[MapFile]:
    """Of each turn that ended or else, if a person is called to another's move, of the present."""
    match = context.match
    views = [chapter.view for chapter in chapters(events) if chapter.view]
    called = {match.players[side] for side in match.to_play} - {context.command.user}
    is_pictured = views or any(event["event"] == "Picture" for event in events)
    if events and not is_pictured and called and not match.awaits_computer:
        views = [announce.present_view(context)]
    return [announce.maps(context, view)[0] for view in views[-MOST_MAPS:]]


def _public_drops(context: Context, runner: Runner) -> list[Dropped]:
    """The computer need not be told of its own."""
    computers = context.match.computer_sides
    return [drop for drop in runner.dropped if not drop.private and drop.side not in computers]


def _tell_owners(context: Context, runner: Runner) -> None:
    """In private: what a player's secret orders did, and which of them failed."""
    for side, user in context.match.players.items():
        given = [g for g in runner.given if g.side == side and g.by in ("standing", "ahead")]
        failed = [drop for drop in runner.dropped if drop.side == side and drop.private]
        news = [context.words("play.proxied", context.writer.ledger, given)] if given else []
        if news := news + announce.dropped(context, failed):
            context.whisper(user, "\n".join(news))
