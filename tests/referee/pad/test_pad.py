from random import Random

import pytest

from bot.engine.choices import Choice
from bot.referee.messages import Button
from bot.referee.pad.layout import Layout
from bot.render.wording import REFEREE
from tests.club import public, said, to_play
from tests.pad import Thumb, controls


async def thumb(club, user="ann"):
    return Thumb(club, user, await club.must(user, "status"))


async def test_a_march_to_any_settlement_takes_at_most_five_taps(game):
    ann = await thumb(game)
    await ann.tap("Give orders", "Hannibal")
    (picture,) = ann.screen.files
    assert picture.lit.origin
    assert len(picture.lit.reach) > 200
    offered = set()
    for group in [item for menu in ann.screen.menus[1:] for item in menu.items]:
        await ann.press(group)
        offered |= {control.command for control in controls(ann.screen)}
    marches = {
        f"pad {choice.draft}"
        for choice in (await game.must("ann", "options Hannibal")).choices
        if choice.draft.startswith("move") and choice.complete
    }
    assert len(marches) > 200
    assert marches <= offered

    ann = await thumb(game)
    reply = await ann.tap("Give orders", "Hannibal", "Hispania", "Toletum")
    assert reply.messages[0].files[0].lit.chosen
    reply = await ann.tap("Send")
    assert (ann.taps, reply.entry.text) == (5, "order move Hannibal to Toletum")


async def test_a_turn_is_built_in_one_private_message_that_outlives_a_restart(hosted):
    ann = Thumb(hosted, "ann", await hosted.start())
    await ann.tap("Give orders", "Hannibal", "Narbo", "With 12", "Add another", "Mago", "Back")
    await hosted.restart()
    reply = await ann.tap("Hanno", "Utica", "Back", "Zama")
    assert [(m.user, m.in_place) for m in reply.messages] == [("ann", True)]
    assert not reply.entry
    reply = await ann.tap("Send")
    assert reply.entry.text == "order move Hannibal with 12 to Narbo; move Hanno to Zama"
    await hosted.verified()


async def test_a_later_order_is_offered_from_where_the_earlier_ones_leave_off(game):
    choices = (await game.must("ann", "options move Hannibal to Massilia; Hanni")).choices
    assert choices[0].draft.startswith("move Hannibal to Massilia; assault Massilia")
    assert (await game.must("ann", "options move Hannibal to Genua;")).choices == []


async def test_a_button_asks_before_it_ends_an_empty_turn_and_a_typed_order_does_not(game):
    ann = await thumb(game)
    assert not (await ann.tap("end campaign")).entry
    assert "done nothing yet" in ann.screen.text
    await ann.tap("Back", "Hanno", "Utica", "Send")
    assert (await ann.tap("end campaign")).entry
    await game.start(channel="other")
    assert to_play(await game.must("ann", "done", channel="other")) == ["rome"]


@pytest.mark.parametrize("tapped", ["Send", "Add another"])
async def test_a_stale_draft_says_so_and_keeps_what_is_still_legal(game, tapped):
    draft = "pad move Hannibal to Narbo; move Hanno to Utica"
    ann = Thumb(game, "ann", await game.must("ann", draft))
    await game.agree("amend position Hannibal to Carthago")
    assert not (await ann.tap(tapped)).ok
    assert "moved on" in ann.screen.text
    assert "Left out: `move Hannibal to Narbo`" in ann.screen.text
    assert (await ann.tap("Send")).entry.text == "order move Hanno to Utica"


async def test_a_stale_button_brings_the_present_prompt(game):
    ann = await thumb(game)
    await game.must("ann", "done")
    reply = await ann.tap("end campaign")
    assert (reply.ok, reply.entry) == (False, None)
    assert "stale" in said(reply)
    assert "**Rome** (bob) to play" in said(reply)


@pytest.mark.parametrize("user", ["bob", "cat"])
async def test_nobody_can_use_anothers_pad(game, user):
    theirs = await game.must("ann", "pad move Hanno to Utica")
    for label in ("Send", "Add another"):
        reply = await Thumb(game, user, theirs).tap(label)
        assert not reply.ok
        assert not any(message.in_place for message in reply.messages)


async def test_a_pad_is_the_same_whatever_the_enemy_has_left(clash):
    async def seen():
        (pad,) = (await clash.must("ann", "pad move Hannibal to Pisae; attack")).messages
        return pad.text, [control.command for control in controls(pad)], pad.files

    before = await seen()
    await clash.must("bob", "standing never fight", private=True)
    assert await seen() == before


async def test_standing_orders_are_set_and_cleared_by_tapping(game):
    bob = Thumb(game, "bob", await game.must("bob", "pad standing"))
    await bob.tap("Never fight", "For Cornelius", "If outnumbered", "This turn")
    reply = await bob.tap("Send")
    assert "In turn 1 only, where it concerns Cornelius, if you are outnumbered" in said(reply)
    assert "Cornelius" not in public(reply)
    bob = Thumb(game, "bob", await game.must("bob", "pad standing"))
    assert "no standing orders" in said(await bob.tap("1. never fight"))


@pytest.mark.parametrize("scenario", ["punic-wars third", "hannibal invasion", "rome-at-war zama"])
async def test_whatever_standing_order_is_tapped_is_accepted(club, scenario):
    await club.start(scenario)
    rng = Random(1)
    for _ in range(12):
        bob = Thumb(club, "bob", await club.must("bob", "pad standing"))
        while "Send" not in bob.labels or rng.random() < 0.7:
            steps = [c for c in controls(bob.screen) if c.command.startswith("pad")]
            await bob.press(rng.choice(steps))
        assert (await bob.tap("Send")).ok, said(bob.reply)


@pytest.mark.parametrize("scenario", ["punic-wars third", "hannibal invasion", "rome-at-war cirta"])
async def test_one_person_in_both_seats_is_never_refused_whatever_he_taps(club, scenario):
    await club.must("ann", f"new {scenario}")
    await club.must("ann", "join carthage")
    ann, rng = Thumb(club, "ann", await club.must("ann", "join rome")), Random(2)
    while ann.taps < 60 and not ann.reply.winner:
        playing = [c for c in controls(ann.screen) if c.command.startswith(("pad", "order "))]
        playing = [c for c in playing if c.question is not None and not c.form]
        mains = [control for control in playing if control.main]
        reply = await ann.press(rng.choice(mains if mains and rng.random() < 0.5 else playing))
        assert reply.ok, said(reply)
        assert "Left out" not in said(reply)
    assert len(await club.verified()) > 6


@pytest.mark.parametrize(("count", "groups"), [(9, 1), (60, 3), (100, 4), (90, 9), (3000, 200)])
def test_every_choice_of_any_list_is_two_taps_away_at_most(count, groups):
    choices = [Choice(f"c{n}", group=f"g{n % groups}") for n in range(count)]

    def tappable(part):
        layout = Layout(REFEREE, lambda c: Button(c.draft, c.draft), lambda t, n: Button(t, n))
        layout.arrange("Choose", choices, part)
        assert len(layout.menus) + -(-len(layout.buttons) // 5) <= 4
        assert all(len(menu.items) <= 25 for menu in layout.menus)
        return {control.command for control in controls(layout)}

    first = tappable(None)
    reached = first.union(*(tappable(part) for part in first if isinstance(part, int)))
    assert reached >= {choice.draft for choice in choices}


async def test_both_players_can_join_by_the_same_messages_buttons(club):
    opened = await club.must("ann", "new punic-wars third")
    assert (await Thumb(club, "ann", opened).tap("join carthage")).ok
    assert (await Thumb(club, "bob", opened).tap("join rome")).waiting


async def test_the_preview_of_a_voyage_has_its_course_on_the_map(game):
    (picture,) = (await game.must("ann", "pad sail Hanno to Lilybaeum")).messages[0].files
    (arrow,) = picture.view.arrows
    assert (arrow.kind, arrow.path[-1]) == ("voyage", picture.lit.chosen)


async def test_more_headings_than_rows_share_menus_by_name(club):
    asked = (await club.start("rome-at-war zama")).waiting[0]
    menus = (await club.must(asked.user, "pad")).messages[0].menus
    formations = [i.command[4:] for menu in menus for i in menu.items if "formation" in i.label]
    assert all(any(name in menu.title for menu in menus) for name in formations)
    layout = Layout(REFEREE, lambda choice: Button(choice.draft, choice.draft), None)
    layout.arrange("Choose", [Choice(f"{g}{n}", group=g) for g in "ABCDE" for n in range(6)], None)
    assert [menu.title for menu in layout.menus] == ["A, B", "C", "D", "E"]


async def test_recruiting_is_no_reason_to_end_a_turn_unasked(club):
    await club.start("hannibal invasion")
    assert "Left out: `done`" in said(await club.must("ann", "pad done"))
    assert "End the turn all the same?" in said(await club.must("ann", "pad recruit; done"))
