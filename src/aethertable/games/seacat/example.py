"""The ready-made heroes, and the moves that set up the example table."""

from aethertable.features.talk.moves import Scene
from aethertable.games.seacat.heroes.creation import CreateCharacter

READY_MADE = (
    ("A lantern wizard", CreateCharacter(
        name="Ilo", level=2, magic_cost=1, veda="Lanternlore", aura=2, thought=3, agility=1,
        spells=("Glare Lance", "Borrowed Shadow"),
    )),
    ("A knot witch", CreateCharacter(
        name="Nessa", level=2, veda="Knotwork", aura=3, thought=1, endurance=2,
        spells=("Second Skin of String", "Faithful Needle"),
    )),
    ("A reckless sailor", CreateCharacter(
        name="Pike", level=3, veda="Tidecalling", strength=3, endurance=2, aura=1,
        spells=("Undertow", "Small Regrettable Star", "Brine Whisper"),
    )),
)  # fmt: skip

EXAMPLE = (Scene(name="The salt road at dusk"),)
