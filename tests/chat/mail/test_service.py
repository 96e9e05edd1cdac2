"""The real `fetial run`, against pymap and aiosmtpd."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, closing
from unittest.mock import Mock

import pytest

from bot.chat.mail import imap
from bot.chat.mail.service import MOST_FETCHES
from bot.chat.mail.settings import Settings
from bot.chat.mail.trial import try_mailbox
from bot.referee import replay
from bot.referee.library import shipped_library
from bot.store.members import Cursor
from tests.chat.mail import programs
from tests.chat.mail.harness import MAILBOX, Player, code_in, said
from tests.chat.mail.servers import end, running_servers

FETIAL = sys.executable, "-c", "from bot.cli.app import app; app()"


@pytest.fixture
async def servers(tmp_path):
    async with running_servers(tmp_path) as servers:
        yield servers


@asynccontextmanager
async def fetial(servers, folder, command):
    """It is killed at the end of the block."""
    settings = {"DISCORD_TOKEN": "", "FETIAL_URL": ""} | servers.environment
    with (folder / "log").open("ab") as log:
        process = await asyncio.create_subprocess_exec(
            *(*FETIAL, command, "--db", folder / "club.db"),
            env=os.environ | settings,
            stdout=asyncio.subprocess.PIPE,
            stderr=log,
        )
    try:
        yield process
    finally:
        await end(process)


async def test_a_game_is_played_by_mail_alone(servers, tmp_path):
    ann, bob = Player(servers, "Ann"), Player(servers, "Bob")

    async def answer(player, mail):
        had = len(player.inbox)
        await servers.deliver(mail.as_bytes())
        return await servers.mail_for(player, had + 1)

    async with fetial(servers, tmp_path, "invite") as invite:
        printed = (await invite.communicate())[0].decode()
    code = programs.written(ann.sender, MAILBOX, "Hello", printed)
    async with fetial(servers, tmp_path, "run"):
        await answer(ann, code)
        await answer(ann, ann.draft("yes"))
        opening = ann.draft("new other Verdun: France, Germany\njoin France\ninvite Germany")
        invited = await answer(ann, opening)
        await answer(bob, programs.written(bob.sender, MAILBOX, code_in(invited)))
        await answer(bob, bob.draft("yes"))
        move = ann.draft("roll 2d6\ndone", await servers.mail_for(ann, 4), file=("1.vlog", b"one"))
        await answer(ann, move)
        assert "1.vlog" in said(await servers.mail_for(bob, 3))
        await servers.deliver(bob.draft("done Back to you\nexport ledger").as_bytes(), "Junk")
        await servers.deliver(move.as_bytes())  # A second time.
        last = await servers.mail_for(bob, 4)

    (export,) = (x for x in last.iter_attachments() if x.get_filename().endswith(".jsonl"))
    entries = replay.verify(export.get_content().decode(), shipped_library()).entries
    assert [entry.kind for entry in entries[3:]] == ["roll", "pass", "pass"]
    log = (tmp_path / "log").read_text()
    assert "ERROR" not in log
    assert "players.test" not in log


async def test_the_mailbox_is_read_from_its_cursor_and_its_troubles_are_named(servers, monkeypatch):
    async def troubles(**changed):
        return await try_mailbox(Settings.from_environment(servers.environment | changed))

    assert ["cannot be trusted" in each for each in await troubles()] == [True, True]
    monkeypatch.setenv("SSL_CERT_FILE", servers.environment["SSL_CERT_FILE"])
    assert await troubles() == []
    wrong = await troubles(FETIAL_MAIL_PASSWORD="wrong")
    assert ["refused the login" in each for each in wrong] == [True, True]
    (wrong,) = await troubles(FETIAL_SMTP=f"smtps://127.0.0.1:{servers.smtp_port}")
    assert "STARTTLS" in wrong

    def read(cursor):
        with closing(imap.Mailbox(Settings.from_environment(servers.environment))) as mailbox:
            return [(each, mailbox.fetch(each.uid)) for each in mailbox.news("Junk", cursor)]

    first, large = b"Subject: first\r\n\r\n", b"Subject: large\r\n\r\n" + b"x" * 200_000
    monkeypatch.setattr(imap, "LARGEST_MAIL", 1000)
    await servers.deliver(first, "Junk")
    await servers.deliver(large, "Junk")
    (_, small), (cursor, cut) = await asyncio.to_thread(read, None)
    assert (small, cut) == ((first, True), (large[: imap.LONGEST_HEADERS], False))
    assert await asyncio.to_thread(read, cursor) == []

    await servers.imap(lambda client: client.delete("Junk") and client.create("Junk"))
    await servers.deliver(first, "Junk")
    ((anew, _),) = await asyncio.to_thread(read, cursor)
    assert anew.uid < cursor.uid
    await servers.imap(lambda client: client.delete("Junk"))
    assert await asyncio.to_thread(read, cursor) == []


async def test_a_mail_that_the_server_will_not_give_is_passed_over_in_the_end(office, caplog):
    ann, bob = await office.start()
    mailbox = Mock(imap.Mailbox)
    mailbox.news = lambda folder, last: [Cursor(folder, 1, n) for n in (1, 2)][
        last.uid if last else 0 :
    ]
    mailbox.fetch.side_effect = [
        *[imap.Unfetchable] * MOST_FETCHES,
        (bytes(ann.draft("done")), True),
    ]
    for _ in range(MOST_FETCHES - 1):
        with pytest.raises(imap.FAILURES):
            await office.front_end._read_folder(mailbox, "Junk")
    await office.front_end._read_folder(mailbox, "Junk")
    await office.settle()
    assert "Your move" in said(bob.last)
    assert "would not give mail 1 of Junk" in caplog.text
