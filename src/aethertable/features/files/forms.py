"""The moves that import files, with their forms."""

from aethertable.engine.rules.moves import Move
from aethertable.engine.ui.forms import Button, Form


def import_form(move: type[Move]) -> Form:
    ways = Button("Import", {}), Button("Import and show everyone", {"secret": False})
    return Form(move, "Import notes", buttons=ways, rule="cards")
