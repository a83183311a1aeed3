"""The game's moves, each with its form: a title, a button, and the rule that explains it."""

from aethertable.engine.ui.forms import Form
from aethertable.games.hoist.characters import Adjust, CreateCharacter
from aethertable.games.hoist.rolls import Roll, RollAttribute
from aethertable.games.hoist.ship import AddShip
from aethertable.games.hoist.spellcasting import Cast

FORMS = (
    Form(CreateCharacter, "New character", verb="Create", rule="sheet"),
    Form(
        Cast,
        rule="casting",
        heading=Cast.deed,
        prefill=lambda _, given, __: {} if given.get("patient") else {"spell": "brass"},
    ),
    Form(Roll, rule="rolling", heading=Roll.deed),
    Form(RollAttribute, "Resist", verb="Roll", rule="attributes", heading=RollAttribute.deed),
    Form(Adjust, rule="sheet"),
    Form(AddShip, "Name the ship", verb="Launch it", rule="ship"),
)
