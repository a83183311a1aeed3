"""The features that every table has, whichever game it plays. Each has a folder."""
