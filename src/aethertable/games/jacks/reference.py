"""The rules as we apply them, in our own words."""

from aethertable.games.jacks.targets import table_of_rolls
from aethertable.kit import rule

RULES = (
    rule(
        "aethers",
        "Jacks and Æthers",
        ("borrowed", "Lucidity, Mentality and Empathy each run from −3 to +3. A new Jack has +1, 0 and −1 in any order, or all 0."),
        ("printed", "An Æther makes every decisive roll easier."),
        ("borrowed", "The dream's Mark has Æthers too, and each point makes a related roll one step harder."),
        ("ruling", "Each point of the Jack's Æther, after conditions, is one step. Any sheet within the range can be entered."),
    ),
    rule(
        "rolling",
        "Decisive roll",
        ("printed", "Roll seldom, and only when the result is in doubt. The GM sets the difficulty."),
        ("printed", "A simple task needs 3 or more on a d20, and each harder one needs 3 more."),
        ("printed", "Below the target fails. The target, or 1 or 2 over, succeeds with a complication. 3 over succeeds cleanly."),
        ("printed", "A 1 is always a chaotic failure, and a 20 always an orderly success."),
        ("ruling", "Adjustments move the target, never the die. Add them all, and then raise the target to 3 if it is lower. Above 20, only a 20 works."),
        ("ruling", "One step is 3 on the target, or 1 under adjustments=point. The GM can add steps either way."),
    ),
    rule(
        "table-of-rolls",
        "The Full Table of Rolls",
        ("ruling", "The chapter names this table and leaves it out, so it is worked out here from the rule."),
        table=table_of_rolls(),
    ),
    rule(
        "weaving",
        "Dream Weaving",
        ("printed", "It is a decisive roll for what only a dream allows. A small change to the senses is simple or easy. A small change to a shape, a Jack or an occupant is normal or hard."),
        ("printed", "Imitating a level 1 ability is grim, and each level above is one step harder."),
        ("printed", "Close to your specialisation, it is one step easier."),
        ("printed", "It is one step easier for each 2 chaos above 10, and one harder for each 2 below."),
        ("ruling", "Only whole pairs count, so 9, 10 and 11 change nothing. An ability level replaces any difficulty."),
    ),
    rule(
        "setbacks",
        "Complications and failures",
        ("printed", "A complication is a condition, or another danger of the GM's choosing."),
        ("printed", "By the stakes, a failure may bring nothing, a wake check or a heavy condition. Harder tasks fail worse."),
        ("printed", "A success has no backlash, though the GM may still draw a consequence from it."),
        ("ruling", "The GM is asked after each complication and failure, chaotic ones too, and can add a condition at any time."),
    ),
    rule(
        "chaos",
        "The Chaos Scale",
        ("printed", "A chaotic failure moves the whole dream a step toward chaos, and an orderly success a step toward order."),
        ("borrowed", "Higher is more chaotic."),
        ("ruling", "It runs from 0 to 20, and starts at 10. The GM can move it by hand. A wake check never moves it."),
    ),
    rule(
        "conditions",
        "Conditions",
        ("borrowed", "Each Pained or Wounded lowers Lucidity by 1, Hazed or Glazed lowers Mentality, and Shaken or Panicked lowers Empathy. The second of each pair is permanent."),
        ("ruling", "Any other, such as Cold, is a name with no number. Conditions are cleared by hand, and a permanent one only by the GM's override."),
    ),
    rule(
        "waking",
        "Wake checks",
        ("borrowed", "Make one when chaos reaches your limit (17, or 18 with the Chaotic affinity and 16 with the Orderly), when permanent conditions bring an Æther to −4, or when the GM says."),
        ("borrowed", "To stay, beat this on a d20: how far chaos is from 7, plus your permanent conditions, less 3 times your starting Lucidity, adjusted by your Memento."),
        ("ruling", "Chaos calls for a check whenever it is set or rises to the limit or above, in a new dream too, unless one is owed."),
        ("ruling", "A Jack who wakes is out until the next dream, or until the GM brings them back."),
    ),
    rule(
        "dream",
        "The dream",
        ("borrowed", "Its Hostility runs from 0 to 20, and the GM may hide it."),
        ("ruling", "A new dream sets chaos and the Mark afresh, clears Hostility and brings everyone back. Conditions stay."),
    ),
)  # fmt: skip
