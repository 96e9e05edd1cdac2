CREATE TABLE ledgers (
    id        TEXT PRIMARY KEY,  -- the beginning of entry 0's hash
    channel   TEXT NOT NULL,
    server    TEXT,
    game      TEXT,              -- NULL in a channel's own dice ledger
    next_key  BLOB,              -- secret until the next entry; NULL once closed
    vault_key BLOB NOT NULL,     -- secret until closed
    head      INTEGER NOT NULL REFERENCES entries DEFERRABLE INITIALLY DEFERRED,
    due       INTEGER            -- when the referee must next look at it, by its own clock
) STRICT;

CREATE INDEX ledgers_by_channel ON ledgers (channel);
CREATE INDEX ledgers_by_due ON ledgers (due) WHERE due IS NOT NULL;
CREATE INDEX open_games ON ledgers (server) WHERE game IS NOT NULL AND next_key IS NOT NULL;
CREATE UNIQUE INDEX one_game_and_one_dice_ledger ON ledgers (channel, game IS NULL)
    WHERE next_key IS NOT NULL;

CREATE TABLE entries (
    id     INTEGER PRIMARY KEY,
    ledger TEXT NOT NULL REFERENCES ledgers DEFERRABLE INITIALLY DEFERRED,
    n      INTEGER NOT NULL,
    source TEXT NOT NULL,
    origin TEXT NOT NULL,        -- the channel in which the command was typed
    line   TEXT NOT NULL,        -- the public entry, as exported
    desk   TEXT NOT NULL,        -- the referee's whole state after it, secrets included
    UNIQUE (ledger, n),
    UNIQUE (source, ledger)
) STRICT;

-- A foreign key's child column needs an index, or each new entry scans every ledger.
CREATE INDEX ledgers_by_head ON ledgers (head);

CREATE TRIGGER entries_are_never_changed BEFORE UPDATE ON entries
BEGIN SELECT raise(ABORT, 'a ledger is append-only'); END;

CREATE TRIGGER entries_are_never_deleted BEFORE DELETE ON entries
BEGIN SELECT raise(ABORT, 'a ledger is append-only'); END;

-- Who holds a seat in which game, for finding a player's games.
CREATE TABLE players (
    user   TEXT NOT NULL,
    ledger TEXT NOT NULL REFERENCES ledgers,
    PRIMARY KEY (user, ledger)
) STRICT, WITHOUT ROWID;

CREATE INDEX players_by_ledger ON players (ledger);

-- The referee's own clock is Unix time less `downtime`.
CREATE TABLE uptime (
    last_beat INTEGER,           -- NULL while no deadline is running
    downtime  INTEGER NOT NULL
) STRICT;

INSERT INTO uptime VALUES (NULL, 0);

-- Sent messages stay, to answer a command that is delivered twice.
CREATE TABLE outbox (
    id          INTEGER PRIMARY KEY,
    nonce       TEXT NOT NULL UNIQUE,
    entry       INTEGER REFERENCES entries,
    destination TEXT NOT NULL,   -- a channel's id, or @ and a user's
    message     TEXT NOT NULL,
    state       TEXT NOT NULL DEFAULT 'due' CHECK (state IN ('due', 'parked', 'sent'))
) STRICT;

CREATE INDEX outbox_by_entry ON outbox (entry);
CREATE INDEX outbox_unsent ON outbox (destination) WHERE state != 'sent';
