"""Notes and pictures as people write and save them. Nothing here knows of a game in play."""
