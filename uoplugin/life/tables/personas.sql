CREATE TABLE IF NOT EXISTS personas (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,  -- In lower case.
    role TEXT UNIQUE,  -- NULL once a successor has it.
    is_successor INTEGER NOT NULL,
    rolled TEXT NOT NULL  -- JSON, without what the owner has written over it.
);

-- How far events had moved a mood at that time.
CREATE TABLE IF NOT EXISTS moods (
    name TEXT PRIMARY KEY,
    stir REAL NOT NULL,
    time REAL NOT NULL
);
