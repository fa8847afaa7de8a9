-- Who has played in which channel, and whether as a GM.
CREATE TABLE attendance (
    guild    INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    user     INTEGER NOT NULL,
    is_gm    INTEGER NOT NULL,
    PRIMARY KEY (guild, campaign, channel, user)
) STRICT, WITHOUT ROWID;

-- The log does not say who was a GM. Whoever has a character and is not named as one was a player.
INSERT INTO attendance
SELECT DISTINCT guild, campaign, channel, user, 0 FROM log
WHERE (guild, campaign, user) IN (
    SELECT guild, campaign, body ->> '$.body.character.owner' FROM documents WHERE json_valid(body)
    EXCEPT
    SELECT guild, campaign, gm.value ->> 'user'
    FROM documents, json_each(iif(json_valid(body), body, '{}'), '$.body.settings.gms') AS gm
) AND user != 0;

-- The entry that this one undid.
ALTER TABLE log ADD COLUMN undid INTEGER;

-- What the channel refuses: 0 is posting, and 1 pinning. 2 is a private thread without the bot.
CREATE TABLE new_notices (
    guild    INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    problem  INTEGER NOT NULL,
    told     INTEGER NOT NULL, -- Whether a GM has heard.
    PRIMARY KEY (guild, campaign, channel, problem)
) STRICT, WITHOUT ROWID;
INSERT INTO new_notices SELECT guild, campaign, channel, 0, told FROM notices;
DROP TABLE notices;
ALTER TABLE new_notices RENAME TO notices;

-- These cannot be told from guilds that a wrong token or shard range merely failed to list.
DELETE FROM removals;
