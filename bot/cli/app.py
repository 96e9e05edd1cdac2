"""The `fetial` command and its subcommands."""

import typer

from bot.cli.check import check
from bot.cli.chronicle import chronicle
from bot.cli.demo import demo
from bot.cli.invite import invite
from bot.cli.play import play
from bot.cli.run import run
from bot.cli.selfplay import selfplay
from bot.cli.upkeep import backup, doctor, erase, restore
from bot.cli.verify import verify
from bot.cli.web import web

app = typer.Typer(
    help="A referee for wargames played by post.",
    no_args_is_help=True,
    add_completion=False,
    # A traceback with locals could show a token or a key.
    pretty_exceptions_enable=False,
)
_UPKEEP = (invite, backup, restore, doctor, erase)
for command in (web, run, play, demo, selfplay, verify, chronicle, check, *_UPKEEP):
    app.command()(command)
