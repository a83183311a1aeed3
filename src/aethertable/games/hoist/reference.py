"""The rules as we apply them, in our own words."""

from aethertable.kit import rule

RULES = (
    rule(
        "sheet",
        "The sheet",
        ("borrowed", "Fifteen actions and three attributes, Wits, Grit and Willpower, each run from 0 to 5. There are eight professions."),
        ("ruling", "Attributes are typed in, because we could not find which actions make up each."),
        ("ruling", "The chapters on Stress, Harm, Scars and the Dark Mark are not available. They are open counters and lists with no limit, cleared by hand."),
    ),
    rule(
        "rolling",
        "Action rolls",
        ("printed", "Roll a d6 for each dot. Any action but casting can be tried with none."),
        ("borrowed", "The highest die counts: 1 to 3 fails, 4 or 5 partly succeeds, 6 succeeds, and two sixes are critical. With no dice, read the lower of two, which is never critical."),
        ("printed", "Position is controlled (no hurry, no threat), risky (some pressure, as in most fights) or desperate (a life at stake)."),
        ("printed", "Effect is limited, standard or great. Great brings something extra, as the GM sees fit."),
    ),
    rule(
        "casting",
        "Casting",
        ("printed", "Say what you want to happen, and roll Channel, in which you need a dot. Every attempt costs Stress."),
        ("printed", "A Brass Binding, or Working, costs 2: a slight illusion, a flame, a shield."),
        ("printed", "Silver costs 4: a burst of an element, a small elemental, moving something that fits in a hand."),
        ("printed", "Gold costs 6: an illusion for a crowd, lightning, a large elemental, moving a person, a message by thought. It often marks the caster out, and rivals may come for them first."),
        ("printed", "Everyone casts Brass. Navigators and Surgeons add Silver. Wavebinders add Silver and Gold. A Navigator's only Gold is a gate from a ship's platform."),
        ("ruling", "A failure costs the full price, and a critical changes no cost."),
        ("ruling", "The book says that position changes the cost, and gives no numbers. The GM can adjust a cast's cost, to no less than 1."),
        ("printed", "A Twist of Fate might bring great effect, as the GM sees fit."),
        ("ruling", "Spending one makes the effect great where none was named. The GM may change that."),
        ("ruling", "A plain Channel roll works no magic, and costs nothing."),
    ),
    rule(
        "special-spells",
        "Special workings",
        ("printed", "Teleporting, raising the dead, a gate with no platform, and any gate by someone who is not a Navigator cost 12 Stress and 1 Harm. With nothing to soften it, the caster may die."),
        ("printed", "A Surgeon's resurrection costs 10 Stress and 1 Harm. Raising the dead risks the Dark Mark."),
        ("printed", "Whoever attempts a wish or time travel is lost for ever."),
        ("ruling", "Anyone with a dot in Channel may try these. Under special-spells=by-profession, gates are for Navigators, resurrection for Surgeons, and all but gates for Wavebinders."),
        ("ruling", "The Harm stays with the caster. The GM is asked about the Dark Mark after any resurrection. A wish is confirmed first, by its player or the GM, and the sheet is kept."),
    ),
    rule(
        "complications",
        "Complications",
        ("printed", "A roll of 1 to 5 brings one. The four here are suggestions for the GM."),
        ("printed", "Backlash catches the caster or allies. Interference draws dark creatures. With Unstable Effect the spell goes off, and a second, wild one too."),
        ("printed", "Overload costs 3 more Stress, or 1 Harm if the caster prefers."),
        ("ruling", "Overload's 3 is added after resisting or passing, even to a share of 0. Two Overloads are chosen one at a time, and add up."),
    ),
    rule(
        "paying",
        "Resisting",
        ("printed", "The caster may roll 2d6+Wits, and take the highest number off the Stress. At least 1 is always paid, and a critical pays exactly 1."),
        ("ruling", "That is 2 + Wits dice. Under resist-dice=bonus it is the higher of 2d6 plus Wits, and under resist-dice=attribute it is Wits dice alone. Willpower is read the same way."),
    ),
    rule(
        "passing",
        "Passing the cost on",
        ("printed", "In place of resisting, touch a person, an animal or a thing, and roll 2d6+Willpower."),
        ("printed", "On a 6 the target pays. On 4 or 5 the cost is split. On 1 to 3 the caster pays it all, and cannot resist. Anything below 6 brings a complication."),
        ("printed", "Trying it on the living brings a Dark Mark, which cannot be resisted."),
        ("ruling", "The caster takes any odd point of a split. A victim with a sheet takes their share as Stress. A name that matches no sheet is a stranger's."),
        ("ruling", "Under drain-mark=on-complication, a 6 brings no Dark Mark."),
    ),
    rule(
        "scars",
        "Scars",
        ("printed", "Over 10 Stress from casting leaves a Scar or a Dark Mark, and resisting does not prevent it."),
        ("ruling", "Count one cast: the caster's share before resisting, plus Overload. Passing can avoid it. The GM chooses which."),
    ),
    rule(
        "healing",
        "Healing",
        ("printed", "Healing 3 Harm or less is Brass, and more than that is Silver."),
        ("ruling", "The patient's Harm now sets the Binding. If the spell goes off, as even a failure does under Unstable Effect, the GM says how much is healed."),
    ),
)  # fmt: skip
