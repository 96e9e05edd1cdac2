-- An entry no longer holds the whole snapshot after it: see snapshots.py. `pack` is packing.py's.
ALTER TABLE entries ADD COLUMN chain TEXT NOT NULL DEFAULT '[]';  -- entry numbers, as JSON
ALTER TABLE entries ADD COLUMN change BLOB;                       -- NULL if it changed nothing

DROP TRIGGER IF EXISTS entries_are_never_changed;

-- Of the entries already stored, every sixteenth stays whole and the rest are packed against it.
UPDATE entries SET
    chain = iif(n % 16, json_array(n - n % 16, n), json_array(n)),
    change = pack(CAST(desk AS BLOB), CAST(coalesce((
        SELECT desk FROM entries whole
        WHERE whole.ledger = entries.ledger AND whole.n = entries.n - entries.n % 16
          AND whole.n != entries.n
    ), '') AS BLOB));

ALTER TABLE entries DROP COLUMN desk;

CREATE TRIGGER entries_are_never_changed BEFORE UPDATE ON entries
BEGIN SELECT raise(ABORT, 'a ledger is append-only'); END;

-- An entry may be deleted only once its ledger has been, which is how `fetial erase` works.
DROP TRIGGER IF EXISTS entries_are_never_deleted;

CREATE TRIGGER entries_are_never_deleted BEFORE DELETE ON entries
WHEN EXISTS (SELECT 1 FROM ledgers WHERE id = old.ledger)
BEGIN SELECT raise(ABORT, 'a ledger is append-only'); END;

ALTER TABLE outbox RENAME TO unpacked_outbox;

-- Sent messages stay, to answer a command that is delivered twice and a button with a long command.
CREATE TABLE outbox (
    id          INTEGER PRIMARY KEY,
    nonce       TEXT NOT NULL UNIQUE,
    entry       INTEGER REFERENCES entries,
    destination TEXT NOT NULL,   -- a channel's id, or @ and a user's
    channel     TEXT,            -- the channel that it is about
    slot        TEXT,            -- a later message with the same slot replaces it
    state       TEXT NOT NULL DEFAULT 'due' CHECK (state IN ('due', 'parked', 'sent')),
    message     BLOB NOT NULL    -- packed against its entry's line
) STRICT;

INSERT INTO outbox
SELECT o.id, nonce, entry, destination,
       iif(json_valid(message), json_extract(message, '$.channel'), NULL), NULL, state,
       pack(CAST(message AS BLOB), CAST(coalesce(line, '') AS BLOB))
FROM unpacked_outbox o LEFT JOIN entries e ON e.id = o.entry;

DROP TABLE unpacked_outbox;

CREATE INDEX outbox_by_entry ON outbox (entry);
CREATE INDEX outbox_unsent ON outbox (destination) WHERE state != 'sent';
CREATE INDEX outbox_by_slot ON outbox (slot) WHERE slot IS NOT NULL;

-- What a front end remembers about a ledger, such as the id of its pinned status message.
CREATE TABLE notes (
    ledger TEXT NOT NULL REFERENCES ledgers,
    key    TEXT NOT NULL,
    value  TEXT NOT NULL,
    PRIMARY KEY (ledger, key)
) STRICT, WITHOUT ROWID;
