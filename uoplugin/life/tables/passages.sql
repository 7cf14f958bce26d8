CREATE TABLE IF NOT EXISTS lore_files (
    name TEXT PRIMARY KEY,
    stamp TEXT NOT NULL
);

-- A shelf is `lore`, `style VOICE` or `journal CHARACTER`. An id is never used again, so a vector
-- that was asked for cannot land on another text.
CREATE TABLE IF NOT EXISTS passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    shelf TEXT NOT NULL,
    text TEXT NOT NULL,
    file TEXT REFERENCES lore_files ON DELETE CASCADE,
    about INTEGER,
    about_name TEXT
);
CREATE INDEX IF NOT EXISTS passages_by_shelf ON passages (shelf);
CREATE INDEX IF NOT EXISTS passages_by_file ON passages (file);

-- Only lore is indexed on disk, since FTS5 keeps the words of a row that has been deleted.
CREATE VIRTUAL TABLE IF NOT EXISTS lore_words USING fts5(words, tokenize = porter);
CREATE TRIGGER IF NOT EXISTS lore_dropped AFTER DELETE ON passages WHEN old.shelf = 'lore' BEGIN
    DELETE FROM lore_words WHERE rowid = old.id;
END;

-- `signs` has a bit for each number of the vector. Only lore has them.
CREATE TABLE IF NOT EXISTS vectors (
    passage INTEGER PRIMARY KEY REFERENCES passages ON DELETE CASCADE,
    model TEXT NOT NULL,
    signs BLOB,
    vector BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS vectors_by_signs ON vectors (model, passage, signs)
    WHERE signs IS NOT NULL;
