"""When a member is written to, and what the mail holds."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.chat.mail import outgoing, smtp
from bot.chat.mail.markup import Translator
from bot.chat.mail.quotes import FENCE
from tests.chat.mail.harness import code_in, opened, said
from tests.chat.mail.programs import html_in


async def test_a_turn_against_the_computer_is_one_mail_with_all_that_he_needs(office):
    ann = await office.member("Ann")
    turn = await ann.reply("new watchtower\njoin rome\ncomputer carthage easy\ndeadline 2 days")
    text, maps = said(turn), [part for part in turn.walk() if part["Content-ID"]]
    assert text.startswith(f"--- {FENCE}")
    assert "Your move, Rome" in text
    assert "Waiting for" not in text
    assert re.search(r"Due \w+ \d+ \w+, \d\d:\d\d UTC\+1\b", text)
    assert (await office.entries())[-1].receipt in text
    assert maps
    assert all(f"cid:{part['Content-ID'][1:-1]}" in html_in(turn) for part in maps)

    example, n = text.partition("For example:")[2].split("\n")[1], len(await office.entries())
    assert "Line 2" in said(await ann.reply(f"{example}\nmove Nobody to Nowhere"))
    assert "Nothing was run" in said(await ann.reply(f"standing bold\n{example}\nmove it"))
    assert len(await office.entries()) == n
    assert "❌" not in said(await ann.reply(example))
    assert (await office.entries())[n].kind == "order"


async def test_a_game_is_one_thread_and_no_mail_names_an_earlier_token(office):
    ann, bob = await office.start()
    reply = ann.draft("done")
    await ann.send(reply)
    await bob.reply("done")
    thread = ann.inbox[2:]
    assert len({(mail["Subject"], mail["References"].split()[0]) for mail in thread}) == 1
    assert thread[-1]["In-Reply-To"] == reply["Message-ID"]
    for mail in thread:
        assert sum(other.as_string().count(mail["Message-ID"][1:33]) for other in thread) == 2
        assert (mail["Auto-Submitted"], mail["X-Auto-Response-Suppress"]) == (
            "auto-generated",
            "All",
        )


async def test_news_that_asks_nothing_waits_for_his_turn_or_for_a_quiet_hour(office, monkeypatch):
    ann, bob = await office.start()
    had = len(bob.inbox)
    await ann.reply("roll 2d6 # first")
    await ann.reply("note second")
    assert len(bob.inbox) == had
    monkeypatch.setattr(outgoing, "QUIET", timedelta(seconds=-1))
    await office.settle()
    (gathered,) = bob.inbox[had:]
    assert re.search("first.*second", said(gathered), re.DOTALL)


async def test_the_last_mail_of_a_game_asks_nothing(office):
    ann, bob = await office.start()
    await ann.reply("done\nresign")
    await ann.reply("done\nresign")
    assert "Victory for Germany" in said(bob.last)
    assert "to play" not in said(bob.last)
    assert "Bob rolls" in said(await bob.reply("roll 1d6"))


async def test_help_says_nothing_of_discord_s_ways(office):
    ann, _ = await office.start()
    answer = said(await ann.reply("help\nhelp seal"))
    assert "timezone London" in answer
    assert not re.search("“/|@Fetial", answer)


async def test_users_text_stays_text_in_the_body_and_the_headers(office):
    title = "<b>&amp; =?utf-8?q?=0ABcc=3A_x?= *é* x"
    ann = await office.member("Ann")
    invited = await ann.reply(f"new other {title}: A, B\njoin A\ninvite B")
    bob = await office.member("Bob", code_in(invited))
    note = "<img src=x> <https://evil.test> <t:1:f> **hi** `x` [a](b) {{ 7*7 }}"
    await ann.reply(f"done {note}\n```\n-# #9 · abc")
    assert note in said(bob.last)
    assert "-# #9 · abc" in said(bob.last)
    assert not re.search("<img|<b>|href", html_in(bob.last))
    assert bob.last["Subject"].startswith(f"Fetial: {title.replace('=?', '= ?')}")
    assert "Bcc" not in bob.last


async def test_he_can_name_his_time_zone(office):
    ann = await office.member("Ann")
    assert "by its city" in said(await ann.reply("timezone ../etc/passwd"))
    assert re.search(r"America/New_York.* E[SD]T", said(await ann.reply("Time zone: new york")))


def test_times_mentions_and_channels_are_spelt_out():
    at = int(datetime(2026, 7, 1, 12, tzinfo=UTC).timestamp())
    translator = Translator(ZoneInfo("Europe/London"), {"7": "*Bob*"})
    (line,) = translator.lines(f"<@7> and <@8>, in <#9>: <t:{at}:f>, <t:{at}:R>. `<@7>`")
    assert line.text == "*Bob* and another player, in your game: Wed 1 Jul, 13:00 BST. <@7>"


async def test_a_mail_that_is_sent_again_keeps_its_message_id(office):
    ann, _ = await office.start()
    tried = []
    office.refuses = lambda address, raw: tried.append(opened(raw)) or ConnectionResetError()
    with pytest.raises(ConnectionResetError):
        await ann.reply("roll 2d6")
    office.refuses = lambda address, raw: None
    office.restart()
    await office.settle()
    assert ann.last["Message-ID"] == tried[0]["Message-ID"]


@pytest.mark.parametrize(("spam", "told"), [(b"filename", "Not enclosed"), (b"pills", "not carry")])
async def test_his_turn_reaches_him_though_the_provider_rejects_what_was_in_it(office, spam, told):
    ann, bob = await office.start()
    office.refuses = lambda address, raw: spam in raw and smtp.Rejected()
    await ann.reply("done pills", file=("move.exe", b"MZ"))
    assert told in said(bob.last)
    assert "Your move" in said(bob.last)


async def test_a_title_that_is_taken_for_spam_buys_no_time(office):
    ann, bob = await office.start("other Cheap pills: France, pills", ("France", "pills"))
    office.refuses = lambda address, raw: b"pills" in raw.lower() and smtp.Rejected()
    assert "not carry" in said(await ann.reply("done", Message_ID="<pills@players.test>"))
    assert "Your move" in said(bob.last)
    await bob.reply("done")
    assert [entry.kind for entry in await office.entries()][-2:] == ["pass", "pass"]


async def test_a_member_who_is_put_off_holds_up_nobody_else(office, monkeypatch):
    ann, bob = await office.start()
    monkeypatch.setattr(outgoing, "AFTER_A_REFUSAL", 0)
    office.refuses = lambda address, raw: address == ann.address and smtp.Deferred()
    assert not await ann.reply("done")
    assert "Your move" in said(bob.last)
    office.refuses = lambda address, raw: None
    await office.settle()
    assert "Waiting for Germany" in said(ann.last)
