CREATE TABLE IF NOT EXISTS rumours (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    topic TEXT NOT NULL,  -- The same for all reports of one thing.
    text TEXT NOT NULL,
    origin TEXT NOT NULL,
    born REAL NOT NULL,
    expires REAL NOT NULL,
    person INTEGER,  -- Whom it is about, or who said it.
    name TEXT,
    foe INTEGER,  -- Whom the dead was fighting.
    foe_name TEXT
);
CREATE INDEX IF NOT EXISTS rumours_by_expiry ON rumours (expires);
CREATE INDEX IF NOT EXISTS rumours_by_topic ON rumours (topic);

-- A rumour that has been pushed off a board keeps its row, so that nobody brings it back.
CREATE TABLE IF NOT EXISTS rumour_boards (
    turn INTEGER PRIMARY KEY,
    town TEXT NOT NULL,
    rumour INTEGER NOT NULL REFERENCES rumours ON DELETE CASCADE,
    carrier TEXT,
    is_up INTEGER NOT NULL DEFAULT 1,
    UNIQUE (rumour, town)
);
CREATE INDEX IF NOT EXISTS rumour_boards_by_town ON rumour_boards (town, is_up);

CREATE TABLE IF NOT EXISTS rumours_carried (
    rumour INTEGER NOT NULL REFERENCES rumours ON DELETE CASCADE,
    traveller TEXT NOT NULL,
    PRIMARY KEY (rumour, traveller)
);
CREATE INDEX IF NOT EXISTS rumours_carried_by_traveller ON rumours_carried (traveller);

CREATE TABLE IF NOT EXISTS rumours_told (
    turn INTEGER PRIMARY KEY,
    rumour INTEGER NOT NULL REFERENCES rumours ON DELETE CASCADE,
    listener INTEGER NOT NULL,
    UNIQUE (rumour, listener)
);
CREATE INDEX IF NOT EXISTS rumours_told_by_listener ON rumours_told (listener);
