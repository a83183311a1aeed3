"""The ready-made criminals, and the moves that set up the example table."""

from aethertable.features.talk.moves import Scene
from aethertable.games.wands.characters import CreateCharacter
from aethertable.games.wands.crew import CrewMove
from aethertable.games.wands.factors import RollFactors

READY_MADE = (
    ("A burglar", CreateCharacter(
        name="Vex", pronouns="she/her", sneak=2, steal=2, flee=1,
        wand="A bent hatpin", look="Soot-grey and quiet",
    )),
    ("A duellist", CreateCharacter(
        name="Bram", pronouns="he/him", fight=2, flee=1, flirt=1, sneak=1,
        wand="An iron cane", look="A split lip and a good coat",
    )),
    ("A charmer", CreateCharacter(
        name="Odile", pronouns="they/them", flirt=2, steal=1, sneak=1, summon=1,
        wand="A lace fan", look="Last season's finery",
    )),
    ("An occultist", CreateCharacter(
        name="Moth", pronouns="she/they", summon=2, fight=1, flee=1, steal=1,
        wand="A candle that never shortens", look="Ink to the elbows",
    )),
)  # fmt: skip

EXAMPLE = (
    CrewMove(  # type: ignore[call-arg]
        name="The Lamplighters",
        hideout="A stopped clock tower",
        ally="Old Mirel, a fence by the canal",
        rival="The Brass Jackals",
    ),
    RollFactors(),
    Scene(name="Outside the gates, at midnight"),
)
