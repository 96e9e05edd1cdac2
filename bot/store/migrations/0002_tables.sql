-- Players' own tables stand in the ledgers. These find the ones that a server has added.
CREATE INDEX ledgers_by_server ON ledgers (server);

CREATE INDEX entries_with_tables ON entries (ledger, json_extract(line, '$.result.table'))
    WHERE json_extract(line, '$.kind') = 'table';
