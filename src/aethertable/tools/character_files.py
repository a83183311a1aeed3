"""One character as a JSON file, to take to another table of the same game."""

from typing import Annotated, Any, ClassVar, TypeVar

import msgspec
from msgspec.structs import asdict

from aethertable.dice.bands import read_bands
from aethertable.engine.display import Preview
from aethertable.engine.game import Game
from aethertable.engine.moves import Move
from aethertable.engine.options import About, options_of
from aethertable.engine.state import Character, Record, State, fields
from aethertable.engine.turn import Turn
from aethertable.refusal import Refusal
from aethertable.tools import numbers
from aethertable.tools.characters import give_house_fields
from aethertable.tools.fields import ON_A_SHEET, Clock, Field, add_fields, fields_on
from aethertable.tools.saved_rolls import SavedRoll
from aethertable.value import Value, tag_of
from aethertable.words import counted, listed, printable, quoted

PRODUCT = "aethertable-character"
VERSION = 1
MOST_CHARACTERS = 2_000_000

R = TypeVar("R", bound=Record)

_OF_ONE_TABLE = ("id", "audience", "sheet", "place", "own_secret")


class _Heading(msgspec.Struct):
    format: Any = None
    version: Any = None
    game: Any = None


class CharacterFile(Value):
    format: str
    version: int
    game: str
    sheet: dict[str, Any]
    fields: Annotated[list[dict[str, Any]], msgspec.Meta(max_length=ON_A_SHEET)]
    more: dict[str, Any]


def character_file(game: Game, state: State, character: Character) -> bytes:
    """With no secret but those in `state`."""
    packed = [_packed(state, field) for field in fields_on(state, character)]
    more = game.luggage.packed(state, character)
    file = CharacterFile(PRODUCT, VERSION, game.key, fields(character), packed, more)
    return msgspec.json.format(msgspec.json.encode(file)) + b"\n"


def _packed(state: State, field: Field) -> dict[str, Any]:
    values = {name: value for name, value in asdict(field).items() if name not in _OF_ONE_TABLE}
    return {"kind": tag_of(type(field)), **values, **field.as_typed(state), "secret": field.secret}


def unpacked(kind: type[R], values: dict[str, Any], **own: object) -> R:
    """A record from a file's values, with those that are this table's `own`."""
    if strays := values.keys() & {*_OF_ONE_TABLE, *own}:
        raise msgspec.ValidationError(f"Object contains unknown field `{min(strays)}`")
    if isinstance(values.get("name"), str):
        values = values | {"name": options_of(kind)["name"].check(values["name"])}
    return msgspec.convert(values | own, kind)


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
        turn.say(f"{turn.seat.name} brings {character.name} to the table.")
        self.game.luggage.unpack(turn, character, file.more)
        turn.latest(character).check(turn.state)
        for field in add_fields(turn, character, [self._field(each) for each in file.fields]):
            if isinstance(field, SavedRoll):
                _pin(turn, character, field)
            elif isinstance(field, Clock):
                # This refuses a value that play would refuse.
                field.stored(turn.state, {"value": field.value})
        own = fields_on(turn.state, character)
        give_house_fields(turn, character)
        gained = fields_on(turn.state, character)[len(own) :]
        if names := [each.name for each in gained if not each.secret]:
            turn.say(f"Every character here also has {listed(names)}.", "hint")

    def _field(self, packed: dict[str, Any]) -> Field:
        values = dict(packed)
        tag, secret = values.pop("kind", None), values.pop("secret", False)
        kind = self.game.kinds.get(str(tag))
        if kind is None or not issubclass(kind, Field):
            raise _damaged(f"there is no kind of field called {quoted(tag)}")
        return unpacked(kind, values, own_secret=secret)


def _pin(turn: Turn, character: Character, roll: SavedRoll) -> None:
    """A roll whose number has gone comes as it is, for its player to mend."""
    read_bands(roll.bands)
    with numbers.may_have_gone():
        turn.change(roll, expression=numbers.with_refs(turn.state, character, roll.expression))
