"""Who the sender is, and which mails are answered."""

import logging
import time
from unittest.mock import AsyncMock

import pytest

from bot.chat.mail import bounces, inbox, repeats, smtp
from bot.store import invitations
from bot.store.links import digest
from bot.store.members import erase_member, user_at
from tests.chat.mail import programs
from tests.chat.mail.harness import MAILBOX, Player, code_in, no_maps, opened, said


def everything_sent(office):
    return sum(map(len, office.inboxes.values()))


def token_of(mail):
    return mail["Message-ID"][1:33]


async def kinds(office):
    return [entry.kind for entry in await office.entries()]


async def opens_board(office, mail):
    token = said(mail).partition("board#")[2].split()[0]
    return bool(await office.referee.ledgers.links.find(digest(token)))


async def test_a_stranger_gets_silence(office):
    await Player(office, "Eve").write("help", "new punic-wars\nAAAA-BBBB-CCCC\nsignoff")
    assert everything_sent(office) == 0


async def test_a_code_works_once_and_only_when_its_sender_has_confirmed(office):
    code, ann, eve = await office.code(), Player(office, "Ann"), Player(office, "Eve")
    assert "To accept, reply" in said(await ann.write("Hello", f"Bob gave me {code.lower()}."))
    await eve.write(code)
    assert "Welcome, Annie" in said(await ann.reply("name Annie"))
    assert "has been used" in said(await eve.reply("yes"))
    assert not await eve.reply("new other Go: Black, White")


async def test_a_code_cannot_be_used_to_pester_many_addresses(office):
    code = await office.code()
    for n in range(10):
        await Player(office, f"Victim{n}").write(code)
    assert everything_sent(office) == inbox.MOST_ASKED


@pytest.mark.parametrize("name", ['"ann.lee@players.test" ', "ann.lee ", ""])
async def test_a_name_is_never_an_address(office, name):
    ann = Player(office, "Ann.Lee")
    ann.sender = f"{name}<{ann.address}>"
    await ann.write(await office.code())
    assert "Welcome, Player " in said(await ann.reply("yes"))
    assert "cannot be made of your address" in said(await ann.reply("name Ann.Lee"))


async def test_a_member_takes_a_second_seat_by_typing_its_code_and_not_by_quoting_it(office):
    ann, bob = await office.start()
    invited = await ann.reply("new other Go: Black, White\njoin Black\ninvite White")
    assert "Nothing was run" in said(await ann.reply("Splendid"))
    assert "Bob takes" in said(await bob.reply(code_in(invited)))
    assert bob.last["Subject"] == invited["Subject"]


@pytest.mark.parametrize("typed", ["{}", "join {}"])
async def test_a_code_that_begins_like_a_command_takes_its_seat(office, monkeypatch, typed):
    ann, bob = await office.start()
    letters = iter("R7K2Q9XD4TPA")
    monkeypatch.setattr(invitations.secrets, "choice", lambda _: next(letters))
    code = code_in(await ann.reply("new other Go: Black, White\njoin Black\ninvite White"))
    assert "Nothing was run" in said(await ann.reply(f"I will give Bob {code}"))
    answer = said(await bob.reply(typed.format(code)))
    assert ("Bob takes White" in answer, "Not read" in answer) == (True, False)


async def a_code_of_another_s(office):
    cat = await office.member("Cat")
    return code_in(await cat.reply("new other Go: Black, White\njoin Black\ninvite White"))


@pytest.mark.parametrize("typed", ["done Sedan falls\n{}", "roll 2d6\n{}\ndone", "seal {}"])
async def test_a_code_among_commands_neither_swallows_them_nor_is_published(office, typed):
    ann, _ = await office.start()
    code = await a_code_of_another_s(office)
    before = await office.entries()
    assert "code by itself" in said(await ann.reply(typed.format(code)))
    assert await office.entries() == before
    answer = said(await ann.reply(code, file=("move.vlog", b"move")))
    assert ("Ann takes White" in answer, "move.vlog" in answer) == (True, True)


async def test_a_crash_as_a_typed_code_is_spent_does_not_lose_the_seat(office, monkeypatch):
    ann = await office.member("Ann")
    mail = ann.draft(await a_code_of_another_s(office))
    with monkeypatch.context() as patch:
        patch.setattr(office.referee, "redeem", AsyncMock(side_effect=OSError))
        with pytest.raises(OSError):  # noqa: PT011
            await ann.send(mail)
    office.restart()
    assert "Ann takes White" in said(await ann.send(mail))


async def test_an_inviter_is_not_invited_by_her_own_code(office):
    ann = await office.member("Ann")
    code = code_in(await ann.reply("new other Go: Black, White\njoin Black\ninvite White"))
    answer = await ann.write("A game?", f"Mail {code}", To="bob@players.test", Cc=MAILBOX)
    assert "You are invited" not in said(answer)
    assert "Bob takes White" in said((await office.member("Bob", code)).last)


async def test_an_invitee_who_copies_his_friend_in_is_asked_again(office):
    bob = Player(office, "Bob")
    leaked = await bob.write(await office.code())
    assert "To accept" in said(await bob.reply("yes", Cc="ann@players.test"))
    assert not await bob.reply("yes", leaked)
    assert "Welcome, Bob" in said(await bob.reply("yes"))


@pytest.mark.parametrize("headers", [{}, {"Cc": "ann@players.test"}])
async def test_an_invitation_seats_him_once_however_often_he_was_asked(office, headers):
    ann, bob = await office.member("Ann"), Player(office, "Bob")
    code = code_in(await ann.reply("new other Go: Black, White, Red\njoin Black\ninvite White"))
    first, _ = await bob.write(code), await bob.write(code)
    for typed in ("yes", "resign", "resign"):
        await bob.reply(typed)
    assert (await kinds(office))[-1] == "resign"
    await bob.reply("yes", first, **headers)
    await bob.reply("yes")
    assert (await kinds(office))[-1] == "resign"


async def test_a_mail_that_is_sent_again_has_the_same_code(office):
    ann, tries = await office.member("Ann"), []
    office.refuses = lambda _, raw: tries.append(opened(raw)) or (not tries[1:] and smtp.Rejected())
    await ann.reply("new other Go: Black, White\njoin Black\ninvite White")
    assert "To accept" in said(await Player(office, "Bob").write(code_in(tries[0])))
    assert code_in(tries[0]) == code_in(tries[1])


@pytest.mark.parametrize(
    ("header", "runs"),
    [
        (b"From: Lee, Ann <ann@players.test>", True),
        (b"From: ann@players.test <eve@players.test>", False),
        (b"From: ann@players.test, eve@players.test", False),
        (b"Cc: undisclosed-recipients:;\r\nFrom: ann@players.test", True),
        (b"Cc: bob@players.test <bob@players.test>\r\nFrom: ann@players.test", False),
        (b"Cc: Lee, Bob :) <bob@players.test>\r\nFrom: ann@players.test", False),
        (b"Cc: bob@players.test; cat@players.test\r\nFrom: ann@players.test", False),
    ],
)
async def test_malformed_headers_hide_no_sender_and_no_copy(office, header, runs):
    ann, _ = await office.start()
    await office.deliver(header + b"\r\n" + ann.draft("done", From=None).as_bytes())
    assert ((await kinds(office))[-1] == "pass") == runs


async def test_a_code_that_has_run_out_admits_nobody(office):
    eve = Player(office, "Eve")
    await eve.write(await office.code())
    await office.referee.database.rows("UPDATE invitations SET expires = 1")
    assert "has run out" in said(await eve.reply("yes"))
    assert not await eve.reply("new other Go: Black, White")


async def test_an_invitee_who_never_accepts_is_forgotten_when_his_code_has_run_out(
    office, monkeypatch
):
    ann, eve = await office.member("Ann"), Player(office, "Eve")
    await eve.write(await office.code())
    database, now = office.referee.database, time.time()
    for days, is_kept in ((13, True), (15, False)):
        monkeypatch.setattr(time, "time", lambda days=days: now + days * inbox.DAY)
        await office.settle()
        assert bool(await user_at(database, eve.address)) == is_kept
    assert await user_at(database, ann.address)


async def test_a_forger_cannot_choose_an_invitee_s_name(office):
    ann = Player(office, "Ann")
    await ann.write(await office.code(), From=f"Fool <{ann.address}>")
    await ann.write(await office.code())
    assert "Welcome, Ann." in said(await ann.reply("yes"))


async def test_a_forged_sender_changes_nothing_and_is_answered_only_so_often(office):
    ann, _ = await office.start()
    before, had = await kinds(office), len(ann.inbox)
    for _ in range(8):
        await ann.write("stop", "resign\nsignoff", Reply_To="eve@players.test")
    assert (await kinds(office), len(ann.inbox) - had) == (before, inbox.UNPROVED.most)
    assert "eve@players.test" not in office.inboxes
    await ann.reply("done")
    assert (await kinds(office))[-1] == "pass"


async def test_when_ann_copies_bob_in_nothing_runs_as_ann(office):
    office.referee.ledgers.links.address = "https://club.test/"
    ann, bob = await office.start()
    earlier, asked = ann.last, await ann.reply("board")
    before, copied = await kinds(office), ann.draft("done", Cc=bob.address)
    assert await opens_board(office, asked)
    fresh = await ann.send(copied)
    assert "someone besides Fetial" in said(fresh)
    await bob.reply("done", asked, Cc=ann.address)
    for leaked in (earlier, asked):
        await ann.reply("done", leaked)  # As Bob would forge it.
        assert not await opens_board(office, leaked)
    assert await kinds(office) == before
    await ann.reply("done", fresh)
    assert await kinds(office) == [*before, "pass"]


async def test_a_forwarded_mail_runs_nothing_and_only_its_owner_is_told(office):
    ann, _ = await office.start()
    before, eve = await kinds(office), Player(office, "Eve")
    assert not await eve.reply("done", ann.last)
    assert "came from another address" in said(ann.last)
    assert await kinds(office) == before


async def test_what_the_provider_marks_as_forged_runs_nothing(office):
    ann, _ = await office.start()
    before, verdict = await kinds(office), "mx.club.test; spf=pass; dmarc=FAIL (p=none)"
    assert not await ann.write("Hello", Authentication_Results=verdict)
    assert "did not vouch" in said(await ann.reply("done", Authentication_Results=verdict))
    assert await kinds(office) == before


@pytest.mark.parametrize(
    "headers",
    [
        lambda ours: {"To": str(ours["Reply-To"]).upper(), "In_Reply_To": None, "References": None},
        lambda ours: {"To": MAILBOX},
        lambda ours: {"To": MAILBOX, "In_Reply_To": None},
        lambda ours: {"X_Auto_Response_Suppress": "All", "Auto_Submitted": "no"},
        lambda ours: {"Cc": "ANN@players.test", "Message_ID": None, "Date": "soon"},
    ],
)
async def test_a_person_s_reply_runs_whatever_his_program_does_to_it(office, headers):
    ann, _ = await office.start()
    await ann.reply("done", **headers(ann.last))
    assert (await kinds(office))[-1] == "pass"


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "auto-replied; owner=ann"},
        {"Precedence": "Bulk"},
        {"Return_Path": "<>"},
        {"From": MAILBOX},
    ],
)
async def test_an_automatic_reply_is_not_answered_and_spends_nothing(office, headers):
    ann, _ = await office.start()
    sent = everything_sent(office)
    await ann.reply("done", **headers)
    assert everything_sent(office) == sent
    await ann.reply("done")
    assert (await kinds(office))[-1] == "pass"


@pytest.mark.parametrize("changes_address", [True, False])
async def test_holiday_replies_that_do_not_say_so_come_to_an_end(office, changes_address):
    ann, _ = await office.start()
    for n in range(30):
        sender = f"away{n}@players.test" if changes_address else ann.sender
        if not await ann.reply("I am away until Monday.", From=sender):
            break
    assert n == (inbox.LEAKS if changes_address else inbox.IDLE).most


@pytest.mark.parametrize(
    ("away", "most"),
    [("Note: I am away.", repeats.MOST_SAME), ("Help desk: ticket {}.", repeats.MOST_ALIKE)],
)
async def test_holiday_replies_that_begin_like_a_command_come_to_an_end(office, away, most):
    ann, _ = await office.start()
    answers = [await ann.reply(away.format(n)) for n in range(most + 3)]
    assert sum(map(bool, answers)) == most + 1
    assert "an automatic reply" in said(ann.last)
    for _ in range(7):
        await ann.reply("roll 2d6")
    assert (await kinds(office))[-7:] == ["roll"] * 7


async def test_a_flood_of_commands_is_told_once_that_it_is_too_much(office, monkeypatch):
    ann, bob = await office.start()
    monkeypatch.setattr(inbox, "REPLIES", inbox.REPLIES._replace(most=3))
    answers = [await ann.reply("log") for _ in range(4)]
    assert ["in 24 hours" in said(mail) for mail in answers if mail] == [False, True]
    await ann.reply("stop")
    assert "no longer reaches Ann" in said(bob.last)


async def test_a_token_plays_once_but_can_still_look(office):
    office.referee.ledgers.links.address = "https://club.test/"
    ann, _ = await office.start()
    turn = ann.last
    assert "❌" in said(await ann.reply("roll 2d0", turn))
    assert await opens_board(office, turn)
    await ann.reply("roll 2d6", turn)
    before = await kinds(office)
    assert "already played" in said(await ann.reply("roll 2d6", turn))
    assert "❌" not in said(await ann.reply("log", turn))
    assert (await kinds(office), await opens_board(office, turn)) == (before, False)


async def test_a_late_reply_gets_the_present_question_and_changes_nothing(office):
    ann, bob = await office.start()
    old = await ann.reply("status")
    await ann.reply("done", ann.inbox[-2])
    await bob.reply("done")
    before, answer = await kinds(office), said(await ann.reply("done", old))
    assert "has moved on" in answer
    assert "(Ann) to play" in answer
    assert await kinds(office) == before


@pytest.mark.parametrize("command", ["resign", "substitute", "offer Germany wins"])
async def test_what_cannot_be_taken_back_is_confirmed_from_his_own_mailbox(office, command):
    ann, _ = await office.start()
    before, forwarded = await kinds(office), ann.last
    await ann.reply(command, forwarded)
    assert "makes sure" in said(await ann.reply(command, forwarded))
    assert await kinds(office) == before
    await ann.reply(command)
    assert await kinds(office) != before


async def test_only_an_accept_that_ends_the_game_is_confirmed(office):
    ann, bob = await office.start()
    await bob.reply("deadline 3 days")
    assert "makes sure" not in said(await ann.reply("accept"))
    for _ in range(2):
        await bob.reply("offer Germany wins")
    accept = f"accept {(await office.entries())[-1].n}"
    assert "makes sure" in said(await ann.reply(accept))
    await ann.reply(accept)
    assert (await kinds(office))[-1] == "close"


async def test_a_seat_is_not_lost_to_the_computer_or_a_deadline_unconfirmed(office):
    office.referee.mail.attachments = no_maps
    ann, bob = await office.start("punic-wars third", ("carthage", "rome"))
    await bob.reply("deadline 10 minutes, then seat")
    for typed in ("computer carthage easy", "accept"):
        assert "makes sure" in said(await ann.reply(typed))


async def test_stop_ends_all_mail_until_he_plays_again(office):
    ann, bob = await office.start()
    assert "by itself" in said(await ann.reply("done\nstop"))
    await ann.reply("done")
    had = len(ann.inbox)
    await ann.reply("STOP", shape=lambda ours, typed: {"text": typed})
    assert "no longer reaches Ann" in said(bob.last)
    await bob.reply("done")
    await ann.write("Hello")
    assert len(ann.inbox) == had
    assert "(Ann) to play" in said(await ann.reply("status"))


def bounce(ours, status):
    return (
        f"Return-Path: <>\r\nFrom: MAILER-DAEMON@players.test\r\nTo: {MAILBOX}\r\n"
        "Content-Type: multipart/report; boundary=b\r\n\r\n--b\r\n"
        f"Content-Type: message/delivery-status\r\n\r\nStatus: {status}\r\n--b\r\n"
        f"Content-Type: text/rfc822-headers\r\n\r\nMessage-ID: {ours}\r\n--b--\r\n"
    ).encode()


async def test_only_a_hard_bounce_of_a_real_mail_parks_a_seat_s_mail(office):
    ann, bob = await office.start()
    sent = everything_sent(office)
    await office.deliver(bounce(bob.last["Message-ID"], "4.2.2"))
    await office.deliver(bounce(f"<{'0' * 32}@club.test>", "5.1.1"))
    assert everything_sent(office) == sent
    await office.deliver(bounce(bob.last["Message-ID"], "5.1.1"))
    assert "no longer reaches Bob" in said(ann.last)
    had = len(bob.inbox)
    await ann.reply("done Kept for you.")
    assert len(bob.inbox) == had
    assert "Kept for you." in said(await bob.write("Back again"))


async def test_a_bounce_counts_once_and_any_reply_ends_it(office):
    ann, bob = await office.start()
    await office.deliver(report := bounce(bob.last["Message-ID"], "5.2.2"))
    assert await bob.reply("My mailbox was full. I am back.")
    await office.deliver(report)
    await ann.reply("done Your turn.")
    assert "Your turn." in said(bob.last)


@pytest.mark.parametrize("status", ["5.7.1", "5.3.4"])
async def test_a_turn_that_comes_back_as_spam_is_sent_bare_once(office, status):
    ann, bob = await office.start()
    await ann.reply("done Cheap pills", file=("pills.exe", b"MZ"))
    await office.deliver(bounce(bob.last["Message-ID"], status))
    assert ("Your move" in said(bob.last), "pills" in bob.last.as_string()) == (True, False)
    assert "no longer reaches" not in said(ann.last)
    had = len(bob.inbox)
    await office.deliver(bounce(bob.last["Message-ID"], status))
    assert ("no longer reaches Bob" in said(ann.last), len(bob.inbox)) == (True, had)


async def test_a_bare_mail_takes_the_place_of_no_other_answer(office):
    _, bob = await office.start()
    await office.front_end.take(bounce(bob.last["Message-ID"], "5.7.1"))
    answer = said(await bob.reply("roll 2d6\nrol 2d6"))
    assert ("Nothing was run" in answer, "would not carry" in answer) == (True, True)


async def test_forged_reports_of_spam_cause_only_so_many_mails(office):
    _, bob = await office.start()
    had, report = len(bob.inbox), bounce(bob.last["Message-ID"], "5.7.1")
    for n in range(15):
        await office.deliver(f"Message-ID: <{n}@players.test>\r\n".encode() + report)
    assert len(bob.inbox) - had == inbox.BOUNCES.most


@pytest.mark.parametrize(
    ("code", "message", "is_his"),
    [
        (550, "5.1.1 User unknown in relay recipient table", True),
        (550, "Unrouteable address", True),
        (550, "5.4.1 Recipient address rejected", True),
        (550, "<author@relay.test>: no such user", True),
        (550, "5.1.0 Sender address rejected", False),
        (553, "5.7.1 Not logged in", False),
        (550, "5.4.5 Daily limit exceeded", False),
        (550, "Relay not permitted", False),
        (450, "4.1.1 Try later", False),
    ],
)
def test_a_refusal_of_the_host_s_mail_is_no_player_s_bounce(code, message, is_his):
    assert bounces.is_unknown_recipient(code, message) == is_his


async def test_an_address_that_the_provider_refuses_is_a_bounce(office):
    ann, bob = await office.start()
    office.refuses = lambda address, raw: address == bob.address and smtp.Bounced()
    await office.deliver(ann.draft("done").as_bytes())
    await office.settle()
    assert "no longer reaches Bob" in said(ann.last)


async def test_no_address_token_or_message_id_is_in_a_ledger_a_log_or_another_s_mail(
    office, caplog
):
    caplog.set_level(logging.INFO)
    ann, bob = await office.start()
    assert "public record" in said(await ann.reply(f"done Write to me\n{ann.address}"))
    move = ann.draft("done", file=(f"{ann.address}.vlog", b"move"))
    await ann.send(move)
    record = "".join(entry.line().decode() for entry in await office.entries()) + caplog.text
    seen = record + "".join(said(mail) + programs.html_in(mail) for mail in bob.inbox)
    assert "move.vlog" in record
    for secret in ("players.test", move["Message-ID"][1:17], *map(token_of, ann.inbox + bob.inbox)):
        assert secret not in seen


async def test_an_erased_member_is_a_stranger_and_his_opponent_plays_on(office):
    ann, bob = await office.start()
    database, had = office.referee.database, len(bob.inbox)
    await erase_member(database, await user_at(database, bob.address.upper()))
    assert "Waiting for Germany" in said(await ann.reply("done"))
    await bob.reply("done")
    assert (await user_at(database, bob.address), len(bob.inbox)) == (None, had)
