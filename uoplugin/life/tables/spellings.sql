-- How the other tables write each character's name and each town's.
CREATE TABLE IF NOT EXISTS spellings (
    kind TEXT NOT NULL,
    key TEXT NOT NULL,  -- The same however the name is written.
    name TEXT NOT NULL,
    PRIMARY KEY (kind, key)
) WITHOUT ROWID;
