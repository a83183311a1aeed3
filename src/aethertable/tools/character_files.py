"""One character as a JSON file, to take to another table of the same game."""

from typing import Annotated, Any, ClassVar

import msgspec

from aethertable.engine.display import Preview
from aethertable.engine.game import Game
from aethertable.engine.moves import Move
from aethertable.engine.options import About, options_of
from aethertable.engine.state import Character, State, fields
from aethertable.engine.turn import Turn
from aethertable.notes.parcels import File, read_picture
from aethertable.refusal import Refusal
from aethertable.tools.characters import give_house_fields
from aethertable.tools.fields import ON_A_SHEET, fields_on
from aethertable.tools.packing import bring_fields, packed_fields, unpacked
from aethertable.tools.picture_moves import attached
from aethertable.value import Value
from aethertable.words import counted, listed, printable, quoted

PRODUCT = "aethertable-character"
VERSION = 1
MOST_CHARACTERS = 3_500_000


class _Heading(msgspec.Struct):
    format: Any = None
    version: Any = None
    game: Any = None


class CharacterFile(Value, omit_defaults=True):
    format: str
    version: int
    game: str
    sheet: dict[str, Any]
    fields: Annotated[list[dict[str, Any]], msgspec.Meta(max_length=ON_A_SHEET)]
    more: dict[str, Any]
    picture: bytes = b""
    notice: str = ""


def character_file(
    game: Game, state: State, character: Character, picture: bytes = b"", notice: str = ""
) -> bytes:
    """With no secret but those in `state`. The `notice` is for whoever opens the file."""
    packed = packed_fields(state, character)
    more = game.luggage.packed(state, character)
    file = CharacterFile(
        PRODUCT, VERSION, game.key, fields(character), packed, more, picture, notice
    )
    return msgspec.json.format(msgspec.json.encode(file)) + b"\n"


def _damaged(how: str) -> Refusal:
    return Refusal("bad-file", f"That file is damaged: {how.rstrip('.')}.")


def _read(game: Game, text: str) -> CharacterFile:
    text = text.removeprefix("\ufeff")
    try:
        heading = msgspec.json.decode(text, type=_Heading)
    except msgspec.ValidationError:
        heading = _Heading()
    except (msgspec.DecodeError, RecursionError):
        raise _damaged("it is not whole JSON") from None
    if heading.format == "aethertable":
        raise Refusal("bad-file", "That file is a whole table, and not one character.")
    if heading.format != PRODUCT:
        raise Refusal("bad-file", "That file is not an Aethertable character.")
    if type(heading.version) is not int or heading.version < 1:
        raise _damaged("it has no version")
    if heading.version > VERSION:
        raise Refusal("newer", "That file is from a newer Aethertable; upgrade to import it.")
    if heading.game != game.key:
        fault = f"That character is of the game {quoted(heading.game)}"
        raise Refusal("bad-file", f"{fault}, and this table plays {game.title} ({game.key}).")
    return msgspec.json.decode(text, type=CharacterFile)


class ImportCharacter(Move):
    """Bring in a character that was exported from another table of this game."""

    file: Annotated[str, About(label="Character file", most=MOST_CHARACTERS, from_file="json")]
    name: Annotated[str, About("Another name, if theirs is taken here", place="more")] = ""

    game: ClassVar[Game]

    def preview(self, state: State) -> Preview:
        file = _read(self.game, self.file)
        return Preview(
            f"{self.name or file.sheet['name']}, with {counted(len(file.fields), 'field')}"
        )

    def decide(self, turn: Turn) -> None:
        # The file may hold its player's secrets.
        turn.keep_options_within(turn.audience_for(True))
        try:
            self._bring_in(turn, _read(self.game, self.file))
        except (msgspec.ValidationError, RecursionError) as error:
            raise _damaged(" ".join(printable(str(error)[:200]).split())) from None
        except Refusal as refusal:
            if refusal.code in ("invalid", "bad-expression"):
                raise _damaged(refusal.message) from None
            raise

    def _bring_in(self, turn: Turn, file: CharacterFile) -> None:
        kind = self.game.character
        if strays := file.sheet.keys() - options_of(kind).keys():
            raise _damaged(f"a sheet has no {quoted(min(strays))}")
        values = file.sheet | ({"name": self.name} if self.name else {})
        character = turn.add(unpacked(kind, values, owner=turn.seat.id))
        if file.picture:
            parcel = read_picture(File("picture", file.picture))
            character = turn.change(character, picture=attached(turn, parcel))
        turn.say(f"{turn.seat.name} brings {character.name} to the table.")
        self.game.luggage.unpack(turn, character, file.more)
        turn.latest(character).check(turn.state)
        bring_fields(turn, self.game.kinds, character, file.fields)
        own = fields_on(turn.state, character)
        give_house_fields(turn, character)
        gained = fields_on(turn.state, character)[len(own) :]
        if names := [each.name for each in gained if not each.secret]:
            turn.say(f"Every character here also has {listed(names)}.", "hint")
