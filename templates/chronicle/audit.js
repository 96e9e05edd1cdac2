// Checks a ledger's chain, faces, seals and beacon rounds, as bot/dice/ledger/audit.py does.
// Unlike that, it takes the beacon's signatures on trust.

const WORDS = 2 ** 32;
const KEYLESS = ["open", "restart"];
const GENESIS = 1692803367, PERIOD = 3, NOTICE = 10; // Of the beacon, in seconds.

class Unsound extends Error {
  constructor(n, reason, facts = {}) {
    super(reason);
    Object.assign(this, { n, reason, facts });
  }
}

// RFC 8785, which was written to match JSON.stringify.
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

const commitment = (key) => toHex(sha256(fromHex(key)));
const rollsDice = (entry) => entry.rolls.length > 0 || entry.vault_rolls?.length > 0;
const unixTime = (entry) => Date.parse(entry.at) / 1000;
const receiptOf = (entry) => `#${entry.n} · ${entry.hash.slice(0, 32)}`;

function* streamOf({ at, by, n, prev, source, text, key, beacon }) {
  const request = sha256(utf8(canonical({ at, by, n, prev, source, text })));
  const signature = fromHex(beacon?.signature ?? "");
  for (let j = 0; ; j++) {
    const counter = Uint8Array.of(j >>> 24, j >>> 16, j >>> 8, j);
    const block = new DataView(hmac(fromHex(key), request, signature, counter).buffer);
    for (let i = 0; i < 32; i += 4) yield block.getUint32(i);
  }
}

function face(stream, sides) {
  if (!(sides >= 1 && sides <= WORDS)) throw new RangeError(`a die of ${sides} sides`);
  for (;;) {
    const word = stream.next().value;
    if (word < WORDS - (WORDS % sides)) return (word % sides) + 1;
  }
}

// The dice come before the hash, so that a changed die is named as one.
function checkFaces(entry) {
  if (!entry.key) return;
  const stream = streamOf(entry);
  for (const { sides, faces } of entry.rolls) {
    const due = faces.map(() => face(stream, sides));
    if (canonical(due) !== canonical(faces)) {
      throw new Unsound(entry.n, "wrong_faces", { shown: faces.join(" "), due: due.join(" ") });
    }
  }
}

function checkLink(entry, before) {
  const fail = (reason, facts) => {
    throw new Unsound(entry.n, reason, facts);
  };
  if ((entry.kind === "open") !== !before) fail("opening");
  if (!before && entry.result.format !== 1) fail("format", { found: entry.result.format });
  if (entry.prev !== (before?.hash ?? "")) fail("chain_broken");
  if (before?.kind === "close") fail("after_close");
  if (!entry.next !== (entry.kind === "close")) fail("commitment");
  if (KEYLESS.includes(entry.kind)) {
    if (entry.key || rollsDice(entry)) fail("uncommitted_roll");
  } else if (!entry.key || commitment(entry.key) !== before.next) {
    fail("wrong_key");
  }
}

// Under beacon dice, every die comes from the round that was announced for it.
function checkRound(entry, before, inUse) {
  if (before?.kind === "ask" && !["close", "restart"].includes(entry.kind)) {
    const { round } = before.result;
    const found = [entry.beacon?.round, entry.by, entry.source, entry.text, unixTime(entry)];
    const due = [round, "referee", `beacon:${round}`, "", GENESIS + (round - 1) * PERIOD];
    if (canonical(found) !== canonical(due)) throw new Unsound(entry.n, "round_not_used", { round });
  } else if (entry.beacon || (inUse && rollsDice(entry))) {
    throw new Unsound(entry.n, "round_not_announced");
  }
  const first = Math.max(1, 1 + Math.ceil((unixTime(entry) + NOTICE - GENESIS) / PERIOD));
  if (entry.kind === "ask" && entry.result.round !== first) throw new Unsound(entry.n, "wrong_round");
}

// Each is opened at most once, to the text that was sealed. A close opens all the rest.
function checkSeals(entry, shut) {
  if (entry.text.startsWith("sealed:")) shut.set(entry.n, entry.text);
  for (const { n, salt, text } of entry.result.opens ?? []) {
    const sealed = `sealed:${toHex(sha256(fromHex(salt), utf8(text)))}`;
    if (salt.length !== 64 || shut.get(n) !== sealed) throw new Unsound(entry.n, "wrong_opening");
    shut.delete(n);
  }
  if (entry.kind === "close" && shut.size) {
    throw new Unsound(entry.n, "left_sealed", { sealed: Math.min(...shut.keys()) });
  }
}

// Yields each entry once it is found sound, and throws `Unsound` at the first that is not.
function* audit(text) {
  const entries = [], sources = new Set(), keys = new Set(), seals = new Map();
  let vault, beaconInUse;

  function admit(entry) {
    const { hash, ...hashed } = entry, n = entries.length;
    if (entry.n !== n) throw new Unsound(n, "out_of_place", { found: entry.n });
    checkFaces(entry);
    if (hash !== toHex(sha256(utf8(canonical(hashed))))) throw new Unsound(n, "hash_differs");
    checkLink(entry, entries[n - 1]);
    if (sources.has(entry.source)) throw new Unsound(n, "source_repeated");
    if (entry.key && keys.has(entry.key)) throw new Unsound(n, "key_repeated");
    checkRound(entry, entries[n - 1], beaconInUse);
    checkSeals(entry, seals);
    if (["open", "dice"].includes(entry.kind)) beaconInUse = entry.result.dice === "beacon";
    if (KEYLESS.includes(entry.kind)) vault = entry.result.vault;
    if (entry.kind === "close" && commitment(entry.result.vault_key ?? "") !== vault) {
      throw new Unsound(n, "wrong_vault_key");
    }
    sources.add(entry.source);
    keys.add(entry.key);
    entries.push(entry);
    return entry;
  }

  for (const [line, written] of text.split("\n").entries()) {
    if (!written.trim()) continue;
    try {
      yield admit(JSON.parse(written));
    } catch (error) {
      if (error instanceof Unsound) throw error;
      throw new Unsound(entries.length, "unreadable", { line, cause: error.message });
    }
  }
  if (!entries.length) throw new Unsound(0, "empty");
}
