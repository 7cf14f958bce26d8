-- A process that runs a cast. Its members count as gone when it has not been heard from.
CREATE TABLE IF NOT EXISTS favour_hosts (token TEXT PRIMARY KEY, heard REAL NOT NULL);

CREATE TABLE IF NOT EXISTS favour_members (
    name TEXT PRIMARY KEY,
    host TEXT NOT NULL,
    town TEXT NOT NULL,
    x INTEGER NOT NULL,
    y INTEGER NOT NULL,
    at_home INTEGER NOT NULL,
    gold INTEGER NOT NULL,
    parcel INTEGER
);
CREATE INDEX IF NOT EXISTS favour_members_by_town ON favour_members (town, x, y);

CREATE TABLE IF NOT EXISTS favours (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    stage TEXT NOT NULL,
    parcel INTEGER NOT NULL,
    giver TEXT NOT NULL,
    origin TEXT NOT NULL,
    recipient TEXT NOT NULL,
    town TEXT NOT NULL,
    reward INTEGER NOT NULL,
    carrier INTEGER NOT NULL,
    carrier_name TEXT NOT NULL,
    given REAL NOT NULL,
    due REAL NOT NULL,
    -- From the stage `paying` on: who pays, the gold that it had before, and who is paid.
    payer TEXT,
    purse INTEGER,
    bearer INTEGER,
    bearer_name TEXT
);
CREATE UNIQUE INDEX IF NOT EXISTS favours_by_open_parcel ON favours (parcel)
    WHERE stage IN ('handing', 'carried', 'paying');
CREATE INDEX IF NOT EXISTS favours_by_carrier ON favours (carrier);
CREATE INDEX IF NOT EXISTS favours_by_giver ON favours (giver);
CREATE INDEX IF NOT EXISTS favours_by_recipient ON favours (recipient);
