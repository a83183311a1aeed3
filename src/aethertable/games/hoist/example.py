"""The ready-made sailors, and the moves that set up the example table."""

from aethertable.features.talk.moves import Scene
from aethertable.games.hoist.characters import CreateCharacter
from aethertable.games.hoist.ship import AddShip

READY_MADE = (
    ("A Wavebinder", CreateCharacter(
        name="Isaura", profession="wavebinder",
        channel=3, wits=2, willpower=1, study=2, sway=1, twists=1,
    )),
    ("A Navigator", CreateCharacter(
        name="Teague", profession="navigator",
        channel=2, wits=1, grit=1, willpower=1, pilot=3, track=1, twists=1,
    )),
    ("A Surgeon", CreateCharacter(
        name="Doc Marrow", profession="surgeon",
        channel=2, wits=1, willpower=2, remedy=3, study=1, twists=1,
    )),
    ("A Corsair", CreateCharacter(
        name="Red Anouk", profession="corsair",
        channel=1, grit=2, wits=1, skirmish=3, command=2, twists=1,
    )),
)  # fmt: skip

EXAMPLE = (AddShip(name="The Gull's Debt"), Scene(name="A sail on the horizon"))
