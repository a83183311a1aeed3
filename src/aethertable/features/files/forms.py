"""The moves that import files, with their forms."""

from aethertable.engine.game import Game
from aethertable.engine.ui.forms import Button, Form
from aethertable.features.common.edits import subclass_with_options
from aethertable.features.files.card_imports import ImportCards
from aethertable.features.files.character_files import ImportCharacter


def file_forms(game: Game) -> list[Form]:
    import_cards = subclass_with_options(ImportCards, "import-cards", game=game)
    import_character = subclass_with_options(ImportCharacter, "import-character", game=game)
    buttons = Button("Import", {}), Button("Import and show everyone", {"secret": False})
    return [
        Form(import_cards, "Import notes", buttons=buttons, rule="cards"),
        Form(import_character, "Import a character", verb="Import", rule="character-files"),
    ]
