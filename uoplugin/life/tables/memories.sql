CREATE TABLE IF NOT EXISTS acquaintances (
    id INTEGER PRIMARY KEY,
    who TEXT NOT NULL,
    serial INTEGER NOT NULL,
    name TEXT NOT NULL,
    regard INTEGER NOT NULL DEFAULT 0,
    summary TEXT NOT NULL DEFAULT '',
    first_met REAL NOT NULL,
    last_met REAL NOT NULL,
    UNIQUE (who, serial)
);

CREATE TABLE IF NOT EXISTS exchanges (
    id INTEGER PRIMARY KEY,
    acquaintance INTEGER NOT NULL REFERENCES acquaintances ON DELETE CASCADE,
    heard TEXT NOT NULL,
    said TEXT NOT NULL,
    time REAL NOT NULL,
    whispered INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS exchanges_by_acquaintance ON exchanges (acquaintance);

-- A row for each kind of deed. `total` is what it has added to the regard, or taken from it.
CREATE TABLE IF NOT EXISTS deeds (
    acquaintance INTEGER NOT NULL REFERENCES acquaintances ON DELETE CASCADE,
    what TEXT NOT NULL,
    total INTEGER NOT NULL,
    time REAL NOT NULL,
    PRIMARY KEY (acquaintance, what)
);

-- How many times anybody has been forgotten, for what another process holds outside this file.
CREATE TABLE IF NOT EXISTS forgettings (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    times INTEGER NOT NULL
);
