"""`fetial`, pointed at a stand-in: `python -m benchmarks.faults.launch URL run`.

With `fork` in place of `run` it loads the program once, which spares each start some seconds. An
empty line of input then forks a `fetial run` and prints its id. `ID SIGNAL` sends the signal, if it
is not 0, and prints the exit code. It signals only its own children.
"""

import os
import sys
import threading
from functools import partial
from unittest.mock import patch

import discord
from yarl import URL

from bot.chat import service
from bot.chat.discord import incoming
from bot.cli.app import app
from bot.referee.referee import open_referee, shipped_library
from bot.render.maps import draw
from bot.render.wording import REFEREE

GAME, SCENARIO = "punic-wars", "third"

_WORDING = ("manual", "play", "events", "headlines", "questions", "refusals", "sheets")


def point_at(url: str) -> None:
    assert URL(url).host == "127.0.0.1", "only ever a stand-in"
    discord.http.Route.BASE = discord.Asset.BASE = url
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(url).with_scheme("ws")
    patch.object(service, "open_referee", partial(open_referee, relays=())).start()
    patch.object(service, "get_ready").start()  # It would be done again at every restart.


def fork_on_demand(*, maps: bool) -> None:
    incoming.COMMANDS_A_MINUTE = 1_000_000  # These players never stop to think.
    edition = shipped_library().edition(GAME, SCENARIO)
    if maps:
        view = edition.game.view(edition.load(edition.set_up(())))
        draw(edition.board(view.board), view)
    else:
        patch("bot.referee.mail.draw", return_value=b"PNG").start()
    for words in (edition.words, REFEREE):
        for file in _WORDING:
            words.macros(file)
    assert threading.active_count() == 1, "a fork would lose the others"
    children: set[int] = set()
    for line in sys.stdin:
        if line.strip():
            child, number = map(int, line.split())
            children.remove(child)
            os.kill(child, number)
            print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
        elif child := os.fork():
            children.add(child)
            print(child, flush=True)
        else:
            os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
            app(["run"])


if __name__ == "__main__":
    _, url, *command = sys.argv
    point_at(url)
    if command[0] == "fork":
        fork_on_demand(maps="--blank-maps" not in command)
    else:
        app(command)
