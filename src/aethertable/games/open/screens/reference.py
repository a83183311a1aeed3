"""What little there is to say of a table with no rules."""

from aethertable.engine.rules.reference import rule

RULES = (
    rule(
        "open",
        "Any game",
        ("ruling", "This table has no rules. Build one sheet from counters, clocks, texts, lists and saved rolls, and copy its fields to every character."),
        ("ruling", "The example table plays The Night Post, a small game of our own that is built only from such fields."),
    ),
)  # fmt: skip
