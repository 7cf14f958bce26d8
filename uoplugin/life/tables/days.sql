-- Where each character stays, and where it is going.
CREATE TABLE IF NOT EXISTS stays (
    who TEXT PRIMARY KEY,
    town TEXT NOT NULL,
    bound_for TEXT NOT NULL,
    settled_until REAL NOT NULL
);

-- Where each first stood, which is its home if its persona names no known town.
CREATE TABLE IF NOT EXISTS homesteads (
    who TEXT PRIMARY KEY,
    facet INTEGER NOT NULL,
    x INTEGER NOT NULL,
    y INTEGER NOT NULL
);

CREATE TABLE IF NOT EXISTS intentions (
    who TEXT PRIMARY KEY,
    day INTEGER NOT NULL,
    words TEXT NOT NULL,
    afternoon TEXT NOT NULL
);

-- The banks, taverns and shops that anybody has come upon.
CREATE TABLE IF NOT EXISTS haunts (
    town TEXT NOT NULL,
    name TEXT NOT NULL,
    x INTEGER NOT NULL,
    y INTEGER NOT NULL,
    z INTEGER NOT NULL,
    keeper INTEGER NOT NULL,
    PRIMARY KEY (town, name, x, y)
);
