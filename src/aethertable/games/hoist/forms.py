"""How each move is put to a person: its title, its button, and the rule to show."""

from aethertable.games.hoist.actions import Roll
from aethertable.games.hoist.casting import Cast
from aethertable.games.hoist.characters import Adjust, CreateCharacter
from aethertable.kit import Form

FORMS = (
    Form(CreateCharacter, "New character", verb="Create", rule="sheet"),
    Form(Cast, rule="casting", heading=Cast.deed),
    Form(Roll, rule="rolling", heading=Roll.deed),
    Form(Adjust, rule="sheet"),
)
