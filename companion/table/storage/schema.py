"""The database's tables, the checksums on their rows, and the upgrade from earlier formats."""

import zlib

FORMAT = 3
"""Raised by every release that changes any stored shape, so that earlier releases refuse its data."""
APPLICATION_ID = int.from_bytes(b"PXCO")

CHECKED_COLUMNS = {
    "games": "rules, summary, config, opening",
    "entries": "id, uid, entry, state",
    "documents": "name, body",
    "pictures": "die, jpeg",
    "losses": "kind, name",
}
"""SQLite checks its own structure, and not what the rows hold."""

_TABLES = f"""
CREATE TABLE games (
    id INTEGER PRIMARY KEY, checksum INTEGER, rules TEXT NOT NULL, summary TEXT NOT NULL,
    config BLOB NOT NULL, opening BLOB NOT NULL
);
CREATE TABLE entries (
    game INTEGER NOT NULL REFERENCES games, checksum INTEGER, id INTEGER NOT NULL, uid TEXT,
    entry TEXT NOT NULL, state BLOB, UNIQUE (game, id), UNIQUE (game, uid)
);
CREATE TABLE documents (
    revision INTEGER PRIMARY KEY, checksum INTEGER, name TEXT UNIQUE NOT NULL, body TEXT NOT NULL
);
CREATE TABLE pictures (
    id INTEGER PRIMARY KEY, checksum INTEGER, die TEXT UNIQUE NOT NULL, jpeg BLOB NOT NULL
);
CREATE TABLE losses (
    id INTEGER PRIMARY KEY, checksum INTEGER, kind TEXT NOT NULL, name TEXT NOT NULL, UNIQUE (kind, name)
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
"""

CREATE = f"BEGIN IMMEDIATE; {_TABLES} COMMIT;"

# Text that is not JSON gets no checksum, so that damage from before the upgrade is found like any other.
UPGRADE_FROM = {
    1: f"""
BEGIN IMMEDIATE;
ALTER TABLE games RENAME TO old_games;
ALTER TABLE entries RENAME TO old_entries;
ALTER TABLE documents RENAME TO old_documents;
ALTER TABLE pictures RENAME TO old_pictures;
{_TABLES}
INSERT INTO games
    SELECT id, iif(json_valid(summary), checksum(rules, summary, kit, opening), NULL),
        rules, summary, kit, opening FROM old_games;
INSERT INTO entries
    SELECT game, iif(json_valid(entry), checksum(id, uid, entry, state), NULL), id, uid, entry, state
    FROM old_entries;
INSERT INTO documents
    SELECT NULL, iif(json_valid(body), checksum(name, body), NULL), name, body FROM old_documents
    WHERE name != 'recovery';
INSERT INTO losses
    SELECT NULL, checksum('everything', ''), 'everything', '' FROM old_documents
    WHERE name = 'recovery' AND body LIKE '%"set_aside":"%';
INSERT INTO pictures SELECT id, checksum(die, jpeg), die, jpeg FROM old_pictures;
DROP TABLE old_entries;
DROP TABLE old_games;
DROP TABLE old_documents;
DROP TABLE old_pictures;
COMMIT;
""",
    2: f"PRAGMA user_version = {FORMAT};",
}


def checksum(*values: object) -> int:
    total = 0
    for value in values:
        total = zlib.crc32(value if isinstance(value, bytes) else f"{value}\0".encode(), total)
    return total
