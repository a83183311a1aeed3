"""The Discord bot. Only `bot`, `following`, `interactions`, `replying` and `wire` import hikari."""
