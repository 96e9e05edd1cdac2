"""Changes, adds or removes one field of an entry, and mends the ledger as its host could."""

import json
from copy import deepcopy

import msgspec

from bot.dice.ledger import Entry, digest

_OTHERS = ("rome", "carthage", "ann", "bob", "player", "default", "order", "roll", "fault")
_ADDED = {"extra": 1, "winner": "rome", "events": [], "side": "rome", "name": "x", "opens": []}


def fields(value, path=()):
    """The path of every value, however deep."""
    yield path
    items = value.items() if isinstance(value, dict) else enumerate(value)
    for key, item in items:
        yield from fields(item, (*path, key)) if isinstance(item, dict | list) else [(*path, key)]


def mutated(entry, path, rng):
    """A copy that differs at the path, and the path of the field that then differs."""
    entry = deepcopy(entry)
    holder, value = None, entry
    for key in path:
        holder, value = value, value[key]
    if isinstance(value, dict) and (not path or rng.random() < 0.7):
        key = rng.choice([key for key in _ADDED if key not in value])
        value[key] = _ADDED[key]
        return entry, (*path, key)
    if rng.random() < 0.3:
        del holder[path[-1]]
    else:
        holder[path[-1]] = _another(value, rng)
    return entry, path


def mended(entries, forged):
    """The export up to the forged entry, with the faces and the hash that follow from it."""
    forged.pop("hash", None)
    honest = entries[-1]
    try:
        read = msgspec.convert(forged, Entry)
        stream = read.stream(bytes.fromhex(read.key), read.beacon)
    except (msgspec.ValidationError, TypeError):
        pass
    else:
        if forged["rolls"] == honest["rolls"]:
            for roll in forged["rolls"]:
                roll["faces"] = [stream(roll["sides"]) for _ in roll["faces"]]
    lines = [*entries[:-1], forged | {"hash": digest(forged)}]
    return "".join(json.dumps(entry) + "\n" for entry in lines)


def _another(value, rng):
    match value:
        case bool():
            return not value
        case int():
            return value + rng.choice((-1, 1))
        case str() if value and rng.random() < 0.6:
            return value[:-1] + ("1" if value[-1] == "0" else "0")
        case list():
            return [*value, value[-1] if value else "rome"]
    return rng.choice([other for other in _OTHERS if other != value])
