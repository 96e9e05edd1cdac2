"""Changes a ledger as its host could: he knows the keys, and can work out every hash again."""

import json

import msgspec

from bot.dice.ledger import Entry, digest


def written(entries):
    return "".join(json.dumps(entry) + "\n" for entry in entries)


def forged(entries, n, **fields):
    """The export up to entry `n`, which has these fields in place of its own and a true hash."""
    entry = {
        name: x for name, x in (entries[n] | fields).items() if x is not None and name != "hash"
    }
    return written([*entries[:n], entry | {"hash": digest(entry)}])


def rerolled(entries, n, **fields):
    """The same, with the faces that follow from the changed entry."""
    entry = msgspec.convert(entries[n] | fields, Entry)
    stream = entry.stream(bytes.fromhex(entry.key), entry.beacon)
    rolls = [x | {"faces": [stream(x["sides"]) for _ in x["faces"]]} for x in entries[n]["rolls"]]
    return forged(entries, n, **fields, rolls=rolls)
