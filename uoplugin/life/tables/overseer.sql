CREATE TABLE IF NOT EXISTS overseer_cooldowns (
    act TEXT NOT NULL,
    serial INTEGER NOT NULL, -- 0 stands for everybody
    name TEXT NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (act, serial)
) WITHOUT ROWID;

-- What is still to be undone. An id is never used again, since a creature may bear it as its tag.
CREATE TABLE IF NOT EXISTS overseer_debts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    act TEXT NOT NULL,
    who INTEGER NOT NULL,
    facet INTEGER NOT NULL,
    due REAL NOT NULL,
    -- The act's commands as they then were, to compare with the table's. They are never sent.
    made_by TEXT NOT NULL,
    ended_by TEXT NOT NULL
);
