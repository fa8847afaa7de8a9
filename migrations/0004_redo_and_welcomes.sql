-- The entry that put this change back after an undo, which is where `/undo` now finds it.
ALTER TABLE changes ADD COLUMN redone INTEGER;

-- The last joining of each guild that was answered with the welcome card.
CREATE TABLE welcomes (
    guild  INTEGER PRIMARY KEY,
    joined INTEGER NOT NULL
) STRICT;
