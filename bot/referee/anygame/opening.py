"""Opens such a game: what follows `new other`."""

from functools import partial

from msgspec import Raw

from bot.referee.anygame import flow, seat_names
from bot.referee.pipeline.context import Context
from bot.referee.results import OtherOpened
from bot.referee.state.match import Course, Match
from bot.referee.state.other_game import OTHER, OtherGame
from bot.referee.state.snapshot import Snapshot


def open_game(context: Context, text: str) -> None:
    title, seats = seat_names.read_opening(text)
    match = Match(
        game=OTHER,
        scenario="",
        options=[],
        rules=0,
        data="",
        seats=dict.fromkeys(seats),
        course=Course(Raw(b"null")),
        other=OtherGame(title, context.command.user, mover=seats[0]),
    )
    opened = partial(OtherOpened, game=OTHER, title=title, seats=seats, name=context.author)
    context.open_ledger(Snapshot(match), opened)
    flow.prompt(context, context.words("start.opened", match, context.author))
    if file := context.command.attachment:
        context.answer(context.words("notices.file_unused", file.name))
