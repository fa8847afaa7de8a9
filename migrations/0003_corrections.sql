-- A user's last command in a channel that was refused over a name, until a button finishes it.
CREATE TABLE corrections (
    guild       INTEGER NOT NULL,
    channel     INTEGER NOT NULL,
    user        INTEGER NOT NULL,
    campaign    INTEGER NOT NULL,
    interaction INTEGER NOT NULL, -- The one that was refused, which its buttons name.
    body        TEXT    NOT NULL,
    PRIMARY KEY (guild, channel, user)
) STRICT;
