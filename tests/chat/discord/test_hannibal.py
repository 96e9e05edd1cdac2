"""A battle, with its secret deployments."""

from msgspec import json

from bot.referee.messages import MapFile

ROMAN_LINE = "deploy left 1 infantry, center 4 infantry, reserve 1 infantry, break 2"
PUNIC_LINE = "deploy left 3 cavalry, center rest, right 1 cavalry, break 7"


async def bring_manlius_to_battle(server):
    await server.start("hannibal full")
    await server.slash(server.ann, "amend position Hannibal to Cisalpine Gaul")
    await server.slash(server.bob, "accept")
    seen = await server.slash(server.ann, "order attack with Hannibal")
    if "stand" in seen.labels:  # Roman Impetuosity would leave him no choice.
        await server.press(server.bob, "stand")


def watch_maps(server):
    """Gives a list that gains the view of each map as it is sent."""
    views, attach = [], server.referee.mail.attachments

    async def attachments(message):
        views.extend(file.view for file in message.files if isinstance(file, MapFile))
        return await attach(message)

    server.referee.mail.attachments = attachments
    return views


async def all_that_ann_can_read(server):
    for look in ("status", "forces", "log", "options", "report", "hint"):
        await server.slash(server.ann, look)
    (export,) = (await server.slash(server.ann, "export ledger")).files
    channel = [message.content for message in server.hall.history(viewer=server.ann)]
    return "\n".join([*channel, (await export.read()).decode()])


async def test_neither_deployment_is_shown_until_both_are_in(server):
    await bring_manlius_to_battle(server)
    offered = await server.suggestions(server.ann, "order deploy")
    before = watch_maps(server)
    await server.slash(server.ann, "map")
    assert ROMAN_LINE in (await server.dm(server.bob, f"order {ROMAN_LINE}")).private

    await server.restart()
    views = watch_maps(server)
    await server.slash(server.ann, "map")
    assert {json.encode(view) for view in before} == {json.encode(view) for view in views} != set()
    assert await server.suggestions(server.ann, "order deploy") == offered != []
    known = await all_that_ann_can_read(server)
    assert [part for part in ("center 2", "break 2", "Deployed") if part in known] == []

    views.clear()
    battle = await server.submit(server.ann, await server.open_form(server.ann), PUNIC_LINE)
    assert "Battle at Cisalpine Gaul" in battle.public
    assert "battle" in [view.board for view in views]
    details = (await server.press(server.cat, "details")).text
    assert "**Rome deploys**, to break off at 2 losses" in details
    assert "**Carthage deploys**, to break off at 7 losses" in details
    known = await all_that_ann_can_read(server)
    assert all(line in known for line in (ROMAN_LINE, PUNIC_LINE))
    assert "✅" in (await server.slash(server.cat, "verify")).text


async def test_a_bad_deployment_is_refused_in_private_and_one_press_gives_a_sound_one(server):
    await bring_manlius_to_battle(server)
    for line, why in (("center 5", "leaves out 1"), ("center all, reserve all", "twice")):
        seen = await server.slash(server.bob, f"order deploy {line}")
        assert why in seen.private
        assert not seen.public
    asked = server.latest_with(server.bob, "deploy")
    assert "deploys" not in (await server.press(server.bob, "deploy", asked)).public
    assert "Battle at Cisalpine Gaul" in (await server.press(server.ann, "deploy")).public
