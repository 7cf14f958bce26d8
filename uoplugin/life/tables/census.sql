-- Whom each process plays, so that none takes another's cast for players.
CREATE TABLE IF NOT EXISTS played_towns (
    town TEXT PRIMARY KEY,
    until REAL NOT NULL
);

CREATE TABLE IF NOT EXISTS played_members (
    name TEXT PRIMARY KEY,
    town TEXT NOT NULL,
    serial INTEGER NOT NULL
);
