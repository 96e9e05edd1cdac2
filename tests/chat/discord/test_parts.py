from io import BytesIO
from random import Random
from zipfile import ZipFile

from bot.chat.discord import limits
from bot.chat.discord.parts import pack
from bot.referee.messages import Button, Document, Menu, Message


def test_pings_go_first_and_files_and_buttons_last():
    message = Message(channel="1", text="line\n" * 600, pings=["7"], buttons=[Button("map", "map")])
    first, last = pack(message, [Document("map.png", b"PNG")])
    assert (first.pings, first.files, first.buttons) == (["7"], [], {})
    assert first.text.startswith("<@7>\n")
    assert (last.pings, len(last.files), len(last.buttons)) == ([], 1, 1)


def test_nonces_fit_differ_and_can_be_made_again():
    message = Message(channel="1", text="line\n" * 2000)
    nonces = [part.nonce for part in pack(message, [])]
    assert nonces == [part.nonce for part in pack(message, [])]
    assert len(set(nonces)) == len(nonces) > 1
    assert max(map(len, nonces)) <= 25
    assert pack(Message(channel="1", text=message.text), [])[0].nonce not in nonces


def test_more_files_and_buttons_than_a_message_holds_spill_over():
    buttons = [Button("🎲" * 200, f"order {i % 20} " + "y" * (i == 0) * 200) for i in range(31)]
    parts = pack(Message(channel="1", text="a", buttons=buttons), [Document("f", b"x")] * 12)
    assert [(len(p.files), len(p.buttons)) for p in parts] == [(10, 0), (2, 25), (0, 6)]
    sent = parts[1].arguments()["view"].children
    assert all(
        limits.length(button.label) <= 80 and len(button.custom_id) <= 100 for button in sent
    )


def test_menus_take_a_row_each_and_a_long_one_is_divided():
    menu = Menu("t" * 200, [Button("x" * 200, f"order {i % 30}") for i in range(60)])
    message = Message(channel="1", text="a", menus=[menu], buttons=[Button("b", "order 1")] * 11)
    first, second = pack(message, [])
    rows = first.arguments()["view"].to_components()
    selects = [row["components"][0] for row in rows[:3]]
    assert [len(select["options"]) for select in selects] == [25, 25, 10]
    assert [len(row["components"]) for row in rows[3:]] == [5, 5]
    assert (len(second.buttons), second.menus) == (1, [])
    items = [item for select in selects for item in select["options"]]
    assert len({item["value"] for item in items}) == 60
    assert max(len(item["label"]) for item in items) == 100
    assert len(selects[0]["placeholder"]) == 150


def test_a_request_stays_under_25_mib():
    parts = pack(Message(channel="1", text="a"), [Document("f", bytes(9 * 2**20))] * 3)
    assert [len(part.files) for part in parts] == [2, 1]


def test_a_large_file_is_zipped_or_else_named(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1000)
    ledger, noise = (
        Document("a.jsonl", b"{}\n" * 1000),
        Document("b.png", Random(1).randbytes(2000)),
    )
    (part,) = pack(Message(channel="1", text="Here."), [ledger, noise])
    (zipped,) = part.files
    assert ZipFile(BytesIO(zipped.content)).read("a.jsonl") == ledger.content
    assert "b.png.zip is too large" in part.text
