-- Discord's ids are stored as the signed integers with the same bits.

-- Settings, characters and fights, as versioned JSON.
CREATE TABLE documents (
    guild    INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    key      TEXT    NOT NULL,
    stamp    INTEGER NOT NULL, -- The log entry that last changed it.
    body     TEXT    NOT NULL,
    PRIMARY KEY (guild, campaign, key)
) STRICT;

CREATE TABLE bindings (
    guild    INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    PRIMARY KEY (guild, channel)
) STRICT, WITHOUT ROWID;

CREATE TABLE log (
    guild       INTEGER NOT NULL,
    campaign    INTEGER NOT NULL,
    entry       INTEGER NOT NULL,
    interaction INTEGER UNIQUE, -- So that a repeated interaction changes nothing.
    channel     INTEGER NOT NULL,
    user        INTEGER NOT NULL,
    at          INTEGER NOT NULL,
    undone      INTEGER NOT NULL DEFAULT 0,
    public_text TEXT    NOT NULL,
    own_text    TEXT, -- What `user` may read, if that is more.
    gm_text     TEXT, -- What a GM may read, if that is more.
    PRIMARY KEY (guild, campaign, entry)
) STRICT;

CREATE TABLE log_characters (
    guild     INTEGER NOT NULL,
    campaign  INTEGER NOT NULL,
    character INTEGER NOT NULL,
    entry     INTEGER NOT NULL,
    PRIMARY KEY (guild, campaign, character, entry)
) STRICT, WITHOUT ROWID;

-- Each channel's latest entries that can be undone, or played again for a Skill Point.
CREATE TABLE changes (
    guild     INTEGER NOT NULL,
    campaign  INTEGER NOT NULL,
    entry     INTEGER NOT NULL,
    channel   INTEGER NOT NULL,
    user      INTEGER NOT NULL,
    undoable  INTEGER NOT NULL,
    retryable INTEGER NOT NULL,
    body      TEXT    NOT NULL,
    PRIMARY KEY (guild, campaign, entry)
) STRICT;

CREATE INDEX changes_by_channel ON changes (guild, campaign, channel, undoable, entry);

-- Public messages that Discord has not yet accepted.
CREATE TABLE outbox (
    id       INTEGER PRIMARY KEY,
    guild    INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    body     TEXT    NOT NULL
) STRICT;

CREATE TABLE trackers (
    guild    INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    fight    INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    message  INTEGER,
    wanted   INTEGER, -- The revision that is owed. NULL while the message is up to date.
    PRIMARY KEY (guild, campaign, fight)
) STRICT, WITHOUT ROWID;

CREATE INDEX trackers_owed ON trackers (wanted) WHERE wanted IS NOT NULL;

CREATE TABLE timers (
    guild    INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    fight    INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    due      INTEGER, -- NULL while paused.
    body     TEXT    NOT NULL,
    PRIMARY KEY (guild, campaign, fight)
) STRICT, WITHOUT ROWID;

CREATE INDEX timers_by_due ON timers (due) WHERE due IS NOT NULL;

-- An action refused for want of actions, which its user may yet ask the GM for.
CREATE TABLE pleas (
    guild    INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    user     INTEGER NOT NULL,
    body     TEXT    NOT NULL,
    PRIMARY KEY (guild, campaign, channel, user)
) STRICT;

-- Channels that refuse the bot's messages.
CREATE TABLE notices (
    guild    INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    told     INTEGER NOT NULL, -- Whether a GM has heard.
    PRIMARY KEY (guild, campaign, channel)
) STRICT, WITHOUT ROWID;

-- Guilds that have removed the bot, whose data is deleted a while later.
CREATE TABLE removals (
    guild INTEGER PRIMARY KEY,
    at    INTEGER NOT NULL
) STRICT;
