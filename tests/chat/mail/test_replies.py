"""Several commands to a mail, files and secrets; and that each mail runs once."""

import pytest

from bot.chat.mail.incoming import LARGEST_MAIL
from bot.referee import replay
from tests.chat.mail import programs
from tests.chat.mail.harness import no_maps, said


class Killed(BaseException):
    """The process dies."""


async def played(office, since=3):
    return [(entry.kind, entry.text) for entry in (await office.entries())[since:]]


def files_in(mail):
    return {part.get_filename(): part.get_content() for part in mail.iter_attachments()}


async def test_a_whole_move_is_one_mail_each_way(office):
    ann, bob = await office.start()
    had = len(bob.inbox)
    typed = "1. turn 1916\n2. roll 2d6 # Douaumont\n3. done The fort falls,\nand so to bed."
    await ann.reply(typed, file=("move.vlog", b"\x00\xff\r\n"))
    assert [kind for kind, _ in await played(office)] == ["turn", "roll", "pass"]
    (his,) = bob.inbox[had:]
    assert all(told in said(his) for told in ("Your move, Germany", "Douaumont", "so to bed"))
    assert said(his).count("Receipt") == said(his).count("to play") == 1
    assert files_in(his) == {"move.vlog": b"\x00\xff\r\n"}


@pytest.mark.parametrize(
    "mistake",
    ["roll 2d6+", "resolve nothing 3", "pass to Spain", "resign now", "rol 2d6", "my 2 cents"],
)
async def test_a_mistake_that_can_be_foreseen_runs_nothing(office, mistake):
    ann, _ = await office.start()
    answer = said(await ann.reply(f"roll 2d6\n{mistake}\ndone"))
    assert mistake in answer
    assert await played(office) == []


async def test_the_check_beforehand_changes_no_die(office):
    ann, _ = await office.start()
    await ann.reply("roll 2d6\nroll 3d6\nroll 4d6\ndone")
    export = "".join(entry.line().decode() for entry in await office.entries())
    findings = replay.verify(export, office.referee.library)
    assert (len(findings.entries), findings.unreplayed) == (7, [])


async def test_a_refusal_that_could_not_be_foreseen_says_what_stands_and_what_was_not_run(office):
    ann, _ = await office.start()
    answer = said(await ann.reply("roll 2d6\naccept\ndone"))
    ran, _, rest = answer.partition("This stands")[2].partition("This was not run")
    assert ("roll 2d6" in ran, "accept" in rest, "done" in rest) == (True, True, True)
    assert await played(office) == [("roll", "roll 2d6")]


async def test_a_line_that_is_not_read_is_said_to_him_alone(office):
    ann, bob = await office.start()
    assert "Feint at Metz" in said(await ann.reply("done\n\nFeint at Metz"))
    assert "Metz" not in said(bob.last) + str(await played(office))


async def test_a_mail_that_is_delivered_twice_runs_once(office):
    ann, _ = await office.start()
    mail = ann.draft("roll 2d6")
    assert await ann.send(mail)
    assert not await ann.send(mail)
    assert await played(office) == [("roll", "roll 2d6")]


@pytest.mark.parametrize("commands_before_death", range(4))
async def test_a_mail_is_finished_once_wherever_the_process_dies(office, commands_before_death):
    ann, bob = await office.start()
    mail, handle, handled = ann.draft("roll 1d6\nroll 2d6\ndone"), office.referee.handle, []

    async def dying(command):
        if commands_before_death:
            handled.append(await handle(command))
        if len(handled) == commands_before_death:
            raise Killed
        return handled[-1]

    office.referee.handle, had = dying, len(bob.inbox)
    with pytest.raises(Killed):
        await ann.send(mail)
    office.referee.handle = handle
    office.restart()
    hers = len(ann.inbox)
    await office.settle()
    assert len(ann.inbox) == hers, "no half of an answer"
    assert "❌" not in said(await ann.send(mail))
    assert [text for _, text in await played(office)] == ["roll 1d6", "roll 2d6", "done"]
    assert len(bob.inbox) == had + 1


async def test_a_mail_on_which_fetial_fails_is_owned_up_to(office):
    ann, _ = await office.start()
    office.referee.handle = None
    assert "Fetial failed" in said(await ann.reply("done"))


async def test_sealed_orders_take_their_whole_paragraph_and_stay_secret(office):
    ann, bob = await office.start()
    await ann.reply("pass to all")
    await ann.reply("seal A Ver H\ndraw off the guns\nroll up the flank")
    assert "flank" not in said(await bob.reply("status")) + str(await played(office))
    assert "roll up the flank" in said(await bob.reply("seal A Met H"))


async def test_a_file_that_nothing_takes_is_said_and_two_are_refused(office):
    ann, _ = await office.start()
    assert "Not used" in said(await ann.reply("roll 2d6", file=("a.vlog", b"a")))
    mail = ann.draft("done", file=("a.vlog", b"a"))
    mail.add_attachment(b"b", "application", "zip", filename="b.zip")
    assert "one file" in said(await ann.send(mail))
    assert "empty" in said(await ann.reply("done", file=("a.vlog", b"")))
    assert len(await played(office)) == 1


async def test_his_opponent_s_file_a_logo_and_a_signature_are_not_his_move(office):
    ann, bob = await office.start()
    await ann.reply("done", file=("game.vlog", b"hers"))
    mail = bob.draft("done", shape=programs.apple_html)
    mail.add_related(b"logo", "image", "png", cid="<logo>")
    mail.add_attachment(b"hers", "application", "octet-stream", filename="game.vlog")
    mail.add_attachment("his\n", filename="game.vlog")
    mail.add_attachment(b"signed", "application", "pkcs7-signature", filename="smime.p7s")
    await bob.send(mail)
    assert files_in(ann.last) == {"game.vlog": b"his\r\n"}


async def test_an_oversized_mail_is_refused_aloud(office):
    ann, _ = await office.start()
    await office.deliver(ann.draft("done").as_bytes()[:1500], is_whole=False)
    assert f"{LARGEST_MAIL // 10**6} MB" in said(ann.last)
    assert "too large" in said(await ann.reply("done" + "\n" * 6000))
    assert await played(office) == []


async def test_a_token_plays_only_in_its_own_game(office):
    ann, _ = await office.start()
    welcome, game = ann.inbox[1], ann.last["Subject"][-7:-1]
    await ann.reply("done", await ann.reply("games", welcome))
    assert "one of its own mails" in said(await ann.reply(f"game {game} done"))
    assert await played(office) == []
    assert game in (await ann.reply(f"game {game} status"))["Subject"]
    await ann.reply("done")
    assert await played(office) == [("pass", "done")]


@pytest.mark.parametrize(
    "typed",
    [
        "play Gnus\ndone",
        "draw 1 from Evnets\ndone",
        "deadline 3 dyas",
        "done\nroll 2d6+",
        "done\nnotify lodly",
    ],
)
async def test_a_slip_of_the_thumb_after_a_roll_runs_nothing(office, typed):
    ann, _ = await office.start()
    await ann.reply("deck new Events\nGuns\n\ndraw 1 to hand")
    before = await played(office)
    assert "Nothing was run" in said(await ann.reply(f"roll 2d6\n{typed}"))
    assert await played(office) == before


async def test_a_card_is_played_and_another_drawn_in_one_mail(office):
    ann, _ = await office.start()
    await ann.reply("deck new Events\nGuns\nGuns\n\ndraw 1 to hand")
    answer = said(await ann.reply("roll 2d6\nplay Guns\ndraw 1\ndone"))
    assert "❌" not in answer
    assert (await played(office))[-1] == ("pass", "done")


@pytest.mark.parametrize(
    "typed", ["join Blakk\ninvite White", "join Black\ninvite Wight", "join Black\ninvite Black"]
)
async def test_a_game_is_not_opened_if_its_seats_are_mistyped(office, typed):
    ann = await office.member("Ann")
    assert "Nothing was run" in said(await ann.reply(f"new other Go: Black, White\n{typed}"))
    assert await office.referee.database.rows("SELECT id FROM ledgers") == []


async def test_orders_and_standing_orders_in_one_mail_all_run_or_none(office):
    office.referee.mail.attachments = no_maps
    ann, _ = await office.start("punic-wars third", ("carthage", "rome"))
    for typed in ("standing bold\nmove Hasdrubal to Roma", "done\nstanding cuatious"):
        assert "Nothing was run" in said(await ann.reply(typed))
    assert await played(office) == []
    await ann.reply("standing bold\norder envoys 1\ndone\n\nlater envoys 2")
    assert [kind for kind, _ in await played(office)] == ["standing", "order", "later"]


async def test_a_file_that_would_be_refused_stops_the_rolls_before_it(office):
    ann, _ = await office.start()
    assert "Nothing was run" in said(await ann.reply("roll 2d6\ndone", file=("a.vlog", b"")))
    assert await played(office) == []


async def test_a_mistyped_look_does_not_leave_a_move_half_made(office):
    ann, _ = await office.start()
    assert "❌" in said(await ann.reply("roll 2d6\nodds 2d6+\ndone"))
    assert [kind for kind, _ in await played(office)] == ["roll", "pass"]


async def test_several_rolls_can_be_made_after_the_game_has_ended(office):
    ann, _ = await office.start()
    await ann.reply("resign")
    await ann.reply("resign")
    assert said(await ann.reply("roll 1d6\nroll 2d6")).count("Ann rolls") == 2


async def test_in_a_sealed_round_another_s_seal_does_not_make_his_reply_late(office):
    ann, bob = await office.start()
    await ann.reply("pass to all")
    asked = bob.last
    await ann.reply("seal A Ver H")
    assert "A Ver H" in said(await bob.reply("seal A Met H", asked))


@pytest.mark.parametrize("typed", ["export\n" * 11, "roll 1d6\n" * 41])
async def test_one_mail_cannot_keep_all_others_waiting(office, typed):
    ann, _ = await office.start()
    assert "A mail may have 40 commands, of which 10" in said(await ann.reply(typed))
    assert await played(office) == []


async def test_a_card_or_sealed_line_that_looks_like_a_farewell_is_not_dropped_unsaid(office):
    ann, _ = await office.start()
    for command, last in (
        ("deck new Events\nMud", "Good Luck"),
        ("seal Hold", "Sent via Metz: guns"),
    ):
        assert last in said(await ann.reply(f"{command}\n{last}")).partition("Not read")[2]


async def test_a_card_can_be_played_in_the_mail_that_draws_it(office):
    ann, _ = await office.start()
    await ann.reply("deck new Events\nGuns\nGuns")
    assert "❌" not in said(await ann.reply("draw 1 to hand\nplay Guns"))
    assert (await played(office))[-1][1] == "play Guns"


@pytest.mark.parametrize("verb", ["preview", "later"])
async def test_an_order_that_may_be_meant_for_another_time_is_not_played(office, verb):
    office.referee.mail.attachments = no_maps
    ann, _ = await office.start("punic-wars third", ("carthage", "rome"))
    answer = await ann.reply(f"{verb} move Phameas to Utica\n\nmove Phameas to Hippo Regius")
    assert ("played now" in said(answer), await played(office)) == (True, [])
