import json
import os
import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from bot.dice.ledger.audit import Unsound
from bot.games.punic_wars.game import PunicWars
from bot.referee import replay
from bot.referee.history import exports
from bot.referee.referee import shipped_library
from tests.club import said
from tests.dice.forgery import forged, rerolled
from tests.fixtures import stored
from tests.referee.replay.mutations import fields, mended, mutated

TRIALS = int(os.environ.get("FORGERIES", "12"))
"""For each stored ledger. docs/benchmarks.md has the long run."""
DEEPEST = 60 if TRIALS < 100 else 1_000
"""Each trial replays the ledger up to its entry, so a quick run keeps near the beginning."""


def unprovable():
    """The table in docs/dice.md, as pairs of a field and the kinds in which it is unprovable."""
    page = (Path(__file__).parents[3] / "docs/dice.md").read_text("utf-8")
    table = page.partition("### What nothing can prove")[2].partition("\n#")[0]
    rows = [line.split("|")[1:3] for line in table.splitlines() if line.startswith("| `")]
    return [
        (tuple(field.split(".")), re.findall(r"`(\w+)`", kinds))
        for named, kinds in rows
        for field in re.findall(r"`([\w.]+)`", named)
    ]


def is_listed(entry, path):
    named = tuple(key for key in path if isinstance(key, str))
    return any(
        named[: len(field)] == field and (not kinds or entry["kind"] in kinds)
        for field, kinds in unprovable()
    )


def is_accepted(export):
    try:
        stop = replay.verify(export, shipped_library()).stop
    except Unsound:
        return False
    assert not stop or stop.why != "bug"
    return not stop


def forgeries_that_pass(entries, rng, trials):
    """Each kind of entry is as likely as another, and so is each of its fields."""
    by_kind = defaultdict(list)
    for entry in entries[:DEEPEST]:
        by_kind[entry["kind"]].append(entry)
    for _ in range(trials):
        entry = rng.choice(rng.choice(list(by_kind.values())))
        by_field = defaultdict(list)
        for path in fields({key: value for key, value in entry.items() if key != "hash"}):
            by_field[tuple(key for key in path if isinstance(key, str))[:3]].append(path)
        changed, path = mutated(entry, rng.choice(rng.choice(list(by_field.values()))), rng)
        if is_accepted(mended(entries[: entry["n"] + 1], changed)) and not is_listed(entry, path):
            yield entry["n"], entry["kind"], path


@pytest.mark.parametrize("export", stored.EXPORTS, ids=stored.name_of)
def test_no_field_can_be_changed_added_or_removed_unless_it_is_listed(export):
    entries = [json.loads(line) for line in stored.content(export).splitlines()]
    assert list(forgeries_that_pass(entries, Random(export.name), TRIALS)) == []


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).with_name("forged").iterdir()), ids=lambda file: file.stem
)
def test_ledgers_that_once_passed_are_refused_with_an_entry_named(file):
    result = CliRunner().invoke(app, ["verify", str(file)])
    assert result.exit_code == (3 if file.stem == "rules-raised" else 1)
    assert re.search(r"[Ee]ntry \d", result.stdout)
    assert "is sound" not in result.stdout


@pytest.fixture
async def entries(game):
    for text in ("roll d6", "order done", "roll 2d6"):
        await game.must("ann", text)
    return await game.entries()


async def test_an_unknown_kind_leaves_the_ledger_unproved_and_its_chronicle_says_so(club):
    for _ in range(4):
        await club.must("ann", "roll d6")
    export = forged(await club.entries(), 4, kind="parley")
    told = replay.describe(replay.verify(export, shipped_library()))
    assert "not proved" in told
    assert "The last entry proved is 3." in told
    for form in (exports.Form.PAGE, exports.Form.FORUM):
        top = exports.tell(export, form, shipped_library()).decode().rpartition("<body>")[2][:400]
        assert "not proved" in top


async def test_a_provable_fault_counts_even_after_something_unknown(entries):
    entries[4] = json.loads(forged(entries, 4, kind="parley").splitlines()[4])
    export = rerolled(entries, 5, prev=entries[4]["hash"], result={"name": "ann", "total": 99})
    with pytest.raises(Unsound, match="5, 'other_result'"):
        replay.verify(export, shipped_library())


async def test_readings_only_rise(entries):
    with pytest.raises(Unsound, match="reading_fell"):
        replay.verify(
            forged(entries, 3, result=entries[3]["result"] | {"reading": 1}), shipped_library()
        )
    later = forged(entries, 3, result=entries[3]["result"] | {"reading": 99})
    assert replay.verify(later, shipped_library()).stop == replay.Stop(3, "reading")


async def test_a_bug_of_ours_is_no_fault_of_the_ledger(game, entries, monkeypatch):
    monkeypatch.setattr(PunicWars, "apply", lambda *_: {}["bug"])
    findings = replay.verify(await game.export(), shipped_library())
    assert findings.stop == replay.Stop(4, "bug")
    assert "says nothing against the ledger" in replay.describe(findings)


async def test_an_honest_fault_is_sound_and_changes_nothing(game, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(PunicWars, "view", lambda *_: {}["bug"])
        assert (await game.say("ann", "order move Hannibal to Placentia")).entry.kind == "fault"
    await game.must("ann", "order done")
    findings = replay.verify(await game.export(), shipped_library())
    assert (findings.stop, findings.unreplayed) == (None, [3])


async def test_a_sealed_standing_order_cannot_be_blamed_for_an_enemys_move(game):
    await game.must("bob", "standing bold", private=True)
    await game.must("ann", "order move Hannibal to Gades")
    entries = await game.entries()
    moved = entries[4]["result"]
    for giver in ({"by": "default"}, {"by": "standing", "n": 3}, {"by": "ahead", "n": 3}):
        result = moved | {"side": "rome", "orders": [moved["orders"][0] | giver]}
        assert not is_accepted(forged(entries, 3, result=result))


async def test_hidden_cards_excuse_only_their_own_deck_and_only_what_was_unseen(club):
    for text in ("deck new a 1-9", "deck new b X, Y", "draw 2 a to hand", "draw a", "draw a"):
        await club.must("ann", text)
    await club.must("ann", "draw b")
    assert "hidden cards: 3 to 5." in said(await club.must("ann", "verify"))
    entries = await club.entries()
    for cards in (entries[4]["result"]["cards"], ["Ace"]):
        assert not is_accepted(forged(entries, 5, result=entries[5]["result"] | {"cards": cards}))


async def test_a_ledger_of_any_length_is_read_from_its_file(club, tmp_path):
    await club.must("ann", "roll d6")
    (file := tmp_path / "ledger.jsonl").write_text(
        "\n" * 100 + await club.export() + " " * 21_000_000
    )
    assert CliRunner().invoke(app, ["verify", str(file)]).exit_code == 0


@pytest.mark.parametrize("path", ["", "game", "game.scenarios", "map", "map.settlements"])
async def test_a_spelling_of_what_has_no_name_is_never_taken_for_our_bug(entries, path):
    mark = {"reading": 2, "spellings": [{"of": path, "aliases": ["x"]}]}
    for n in (0, 4):
        with suppress(Unsound):
            export = forged(entries, n, result=entries[n]["result"] | mark)
            assert not replay.verify(export, shipped_library()).stop


async def test_a_number_too_long_to_read_is_not_taken_for_our_bug(game):
    await game.must("ann", "amend strength Hannibal to 5")
    text = f"amend strength Hannibal to {'9' * 5_000}"
    assert not is_accepted(forged(await game.entries(), 3, text=text))
    old = [json.loads(line) for line in stored.export("0.1.0-peace").splitlines()]
    assert not is_accepted(forged(old, 3, text=text))


async def test_a_game_with_no_rules_cannot_claim_the_rights_of_the_first_release(club):
    await club.must("ann", "new other Duel: North, South")
    (opening,) = await club.entries()
    unmarked = {name: x for name, x in opening["result"].items() if name != "reading"}
    assert not is_accepted(forged([opening], 0, result=unmarked))


@pytest.mark.parametrize("kind", ["standing", "later"])
async def test_a_game_with_no_rules_has_no_orders_even_under_seal(club, kind):
    await club.must("ann", "new other Duel: North, South")
    for text in ("join north", "join south", "seal north: hold"):
        await club.must("ann", text, private=True)
    assert not is_accepted(forged(await club.entries(), 3, kind=kind, result={"side": "North"}))


@pytest.mark.parametrize("text", ["note hello", "new hannibal", "new other Duel: East, West"])
async def test_a_command_with_the_result_of_another_is_not_taken_for_our_bug(club, text):
    for honest in ("new other Duel: North, South", "join north", "deck new pack: Ace, King"):
        await club.must("ann", honest)
    assert not is_accepted(forged(await club.entries(), 2, text=text))


async def test_secret_dice_are_counted_among_what_is_proved(club):
    await club.must("ann", "secret roll 2d6", private=True)
    await club.must("ann", "close")
    assert "with secret dice or draws in 1 entry" in said(await club.must("ann", "verify"))
