"""Reading a reply: none of our own words ever runs, and none of his orders is dropped unsaid."""

import asyncio
import re
from random import Random

import pytest

from bot.chat.mail import incoming, profile
from bot.chat.mail.html_text import text_of
from bot.chat.mail.quotes import FENCE, ReplyReader, defused
from bot.chat.mail.threads import Thread
from bot.chat.selfplay import seeded_referee
from bot.referee.pipeline.batch import Batch
from bot.store.members import Members
from tests.chat.mail import programs
from tests.chat.mail.harness import MAILBOX, Office, no_maps, said
from tests.seeding import dice_by_key_alone

ORDER, ANOTHER = "move Hannibal to Emporiae", "move Hanno to Utica"
LONG = f"{ORDER}; {ANOTHER}"


class Turn:
    """Ann's first turn of the Second War: a mail that is full of lines that read as orders."""

    @classmethod
    async def played(cls):
        turn = cls()
        async with seeded_referee(1) as referee:
            referee.ledgers.links.address = "https://club.test/"
            referee.mail.attachments = no_maps
            ann, _ = await Office(referee).start("punic-wars second", ("carthage", "rome"))
            members, turn.mail = Members(referee.database), ann.last
            sent = await members.sent_with(ann.last["Message-ID"][1:33])
            thread = await Thread.open(referee, await members.get(sent.user), sent.ledger)
        verb_of = Batch(thread.context, profile.verb_of).verb_of
        turn.reader = ReplyReader(sent.words, sent.subject, MAILBOX, "Ann Lee", verb_of)
        return turn

    def read(self, typed, shape=programs.gmail_plain):
        reply = programs.answering(self.mail, "ann@players.test", **shape(self.mail, typed))
        return self.reader.read(incoming.parse(reply.as_bytes(), MAILBOX).text)

    def quote(self):
        return programs.wrapped(said(self.mail), 72, "> ")


@pytest.fixture(scope="module")
def turn():
    with dice_by_key_alone():
        return asyncio.run(Turn.played())


def runs(written):
    lines = [line.strip() for paragraph in written.paragraphs for line in paragraph]
    return lines if written.is_fenced and not written.misplaced else []


@pytest.mark.parametrize("shape", programs.SHAPES)
def test_each_program_s_reply_runs_just_what_was_typed(turn, shape):
    written = turn.read(f"Hi,\n\n{LONG}\ndone\n\nOver the Alps next.\n\nCheers,\nAnn", shape)
    assert runs(written) == [LONG, "done"]
    assert [line for line in written.unread if "Heroes" not in line] == ["Over the Alps next."]


@pytest.mark.parametrize("shape", programs.SHAPES)
def test_an_empty_reply_runs_nothing(turn, shape):
    written = turn.read("", shape)
    assert (written.paragraphs, written.misplaced) == ([], [])


@pytest.mark.parametrize("shape", programs.SHAPES)
def test_one_of_our_examples_runs_if_he_types_it(turn, shape):
    assert "end campaign" in said(turn.mail)
    assert runs(turn.read("end campaign", shape)) == ["end campaign"]


def test_the_board_s_link_is_ours_at_any_width(turn):
    assert re.search(r"/board#[0-9a-f]{32}$", said(turn.mail), re.MULTILINE)
    for width in range(30, 80):
        quote = programs.wrapped(said(turn.mail), width, "> ")
        assert turn.reader.read(f"{ORDER}\n\n{quote}").unread == []


def test_an_order_under_what_looks_like_an_attribution_is_not_lost(turn):
    written = turn.reader.read(f"On reflection:\n{ORDER}\n\n{turn.quote()}")
    assert runs(written) == ["On reflection:", ORDER]
    written = turn.reader.read(f"I have 3 legions\n{ORDER}\nOn Sat, Fetial wrote:\n{turn.quote()}")
    assert ORDER in runs(written)


@pytest.mark.parametrize(
    "typed", ["Hi, envoys 2\ndone", "Hello Bob undo\ndone", f"{ORDER}\nThanks, done"]
)
def test_an_order_is_not_passed_over_as_the_name_in_a_greeting(turn, typed):
    assert runs(turn.read(typed)) == typed.split("\n")


def test_the_usual_words_around_orders_are_passed_over(turn):
    written = turn.read(f"Hi Bob,\n\nHere are my orders:\n{ORDER}\nGood luck, Bob!")
    assert (runs(written), written.unread) == ([ORDER], [])


def test_a_mistyped_order_just_above_the_attribution_is_not_taken_for_part_of_it(turn):
    typed = f"{ORDER}\nmvoe 3 to Utica\nOn Sat, 26 Dec, Fetial wrote:\n{turn.quote()}"
    assert runs(turn.reader.read(typed)) == [ORDER, "mvoe 3 to Utica"]


@pytest.mark.parametrize("attribution", ["Am 26.12.26 um 11:02 schrieb Fetial:", "Fetial wrote:"])
def test_sealed_lines_are_not_taken_for_part_of_any_attribution(turn, attribution):
    typed = ["seal A Ver H", "3rd Army to 2012", "Guns to Brest"]
    assert runs(turn.reader.read("\n".join([*typed, attribution, turn.quote()])))[:3] == typed


def test_orders_on_both_sides_of_a_line_of_underscores_run(turn):
    assert runs(turn.read(f"{ORDER}\n________\n{ANOTHER}")) == [ORDER, ANOTHER]


@pytest.mark.parametrize("signature", ["Ann", "- Ann Lee", "Regards,\nA. Lee", "-- \nRoll Tide"])
def test_a_signature_is_no_part_of_a_command(turn, signature):
    assert runs(turn.read(f"roll 2d6\n{signature}")) == ["roll 2d6"]


@pytest.mark.parametrize("mark", ["", "> "])
@pytest.mark.parametrize("order", [ANOTHER, "end campaign"])
def test_an_order_in_or_under_the_quote_refuses_the_mail(turn, mark, order):
    lines = turn.quote().split("\n")
    for i in range(len(lines) + 1):
        text = "\n".join([ORDER, "", "> On 26 Dec, Fetial wrote:", *lines[:i], mark + order])
        written = turn.reader.read("\n".join([text, *lines[i:]]))
        assert order in written.misplaced


def test_with_no_quote_only_signoff_is_a_fence(turn):
    assert runs(turn.reader.read(ORDER)) == []
    written = turn.reader.read(f"{ORDER}\nSignoff\nAnn, of Acme")
    assert (runs(written), written.unread) == ([ORDER], ["Ann, of Acme"])


@pytest.mark.parametrize(
    "forged", [FENCE, "signoff", "Sign-off.", FENCE.replace("b", "b\ufffc"), "si\ufeffgnoff"]
)
def test_another_player_s_words_cannot_be_the_fence(turn, forged):
    assert runs(turn.reader.read(f"resign\n{forged}")) == ["resign"]
    assert runs(turn.reader.read(defused(f"resign\n{forged}"))) == []


def test_a_wrapped_subject_in_outlook_s_block_is_no_order(turn):
    subject = "Fetial: Rome or resign (1a2b3c)"
    reader = ReplyReader(turn.reader.ours, subject, MAILBOX, "Ann", turn.reader.is_command)
    block = f"Von: Fetial <{MAILBOX}>\nBetreff: Fetial: Rome or\nresign (1a2b3c)"
    assert runs(reader.read(f"{ORDER}\n\n{block}\n\n{said(turn.mail)}")) == [ORDER]


def test_our_own_mail_never_runs_however_it_is_trimmed_rewrapped_and_interleaved(turn):
    rng, ran = Random(18), 0
    forms = said(turn.mail), text_of(programs.html_in(turn.mail))
    for _ in range(300):
        mark = rng.choice(["", "> ", ">", ">> "])
        lines = programs.wrapped(rng.choice(forms), rng.randint(12, 120), mark).split("\n")
        for _ in range(rng.choice([0, 0, 1, 3])):
            start = rng.choice([0, rng.randrange(len(lines) + 1)])
            del lines[start : start + rng.randint(1, 30)]
        below = rng.choice([[], [], ["Hm."], [ANOTHER], [ANOTHER, "Alas."]])
        for line in below:
            lines.insert(rng.randint(1, max(len(lines), 1)), line)
        heading = rng.choice([[], ["On 26 Dec, Fetial wrote:"], [f"From: Fetial <{MAILBOX}>"]])
        above = rng.choice([[], [ORDER]])
        written = turn.reader.read("\n".join([*above, "", *heading, *lines]))
        assert set(runs(written)) <= {*above, *below}
        if runs(written):
            ran += 1
            assert {*above, *below} - {"Hm.", "Alas."} <= set(runs(written))
    assert ran > 20
