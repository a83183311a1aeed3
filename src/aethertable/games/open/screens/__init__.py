"""What the game shows: its forms, sheets, guide and rules reference."""

from aethertable.engine.ui.forms import Form
from aethertable.engine.ui.screens import Screens
from aethertable.games.open.characters import CreateCharacter
from aethertable.games.open.screens import guide, reference, sheets

SCREENS = Screens(
    forms=(Form(CreateCharacter, "New character", verb="Create", rule="open"),),
    sheet=sheets.sheet,
    guide=guide.guide,
    reference=reference.RULES,
)
