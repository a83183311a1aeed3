"""One character as a JSON file, to take to another table of the same game."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

import msgspec
from msgspec.structs import replace

from aethertable.engine.game import Game
from aethertable.engine.model.entries import Audience
from aethertable.engine.model.options import UNDER_MORE, OptionSpec, options_of
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.records import Character, Seat, option_values
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.engine.rules.turn import Turn
from aethertable.features.characters.creation import add_template_fields
from aethertable.features.fields.records import MOST_SHEET_FIELDS, Field, fields_on
from aethertable.features.files.field_values import add_packed_fields, pack, unpack_record
from aethertable.features.sheets.pictures import attach_picture
from aethertable.notes.vaults.uploads import File, read_picture
from aethertable.refusal import Refusal
from aethertable.text.phrases import counted, listed, one_line, quoted, version_problem
from aethertable.value import Value

_FORMAT = "aethertable-character"
VERSION = 1
_LONGEST_FILE = 3_500_000
_TYPE_NAMES = {
    "str": "text",
    "bytes": "base64",
    "int": "a whole number",
    "float": "a fraction",
    "bool": "true or false",
    "array": "a list",
    "object": "a set of keys",
    "null": "empty",
}


class _Header(msgspec.Struct):
    format: Any = None
    version: Any = None
    game: Any = None
    extends: Any = None


class CharacterFile(Value, omit_defaults=True):
    format: str
    version: float
    """A float, because some editors write 1 as 1.0."""
    game: str
    sheet: dict[str, Any]
    fields: Annotated[list[dict[str, Any]], msgspec.Meta(max_length=MOST_SHEET_FIELDS)]
    more: dict[str, Any]
    picture: bytes = b""
    notice: str = ""
    extends: str = ""
    """The built-in game under `game`, if that is a game that ships as a file."""


def character_file(
    game: Game, state: State, character: Character, picture: bytes = b"", notice: str = ""
) -> bytes:
    """Write a character's file, with any secrets in `state`. `notice` is for whoever opens it."""
    plain = game.features.role_values.plain(state, character)
    # A saved roll names a plain value as the shipped game does, since the file has no other name.
    renamed = {id: replace(state.get(Field, id), name=each.name) for id, each in plain.items()}
    packed = pack(state.with_records(renamed, state.seq), fields_in_full(game, state, character))
    more = game.character_extras.pack(state, character)
    sheet = option_values(character) | {e.key: e.value for e in plain.values() if e.key}
    base = (game.base or game).key
    extends = "" if base == game.key else base
    file = CharacterFile(_FORMAT, VERSION, game.key, sheet, packed, more, picture, notice, extends)
    return msgspec.json.format(msgspec.json.encode(file)) + b"\n"


def fields_in_full(game: Game, state: State, character: Character) -> list[Field]:
    """The fields that a character's file lists under `fields`."""
    plain = game.features.role_values.plain(state, character)
    return [each for each in fields_on(state, character) if each.id not in plain]


def _damaged(how: str) -> Refusal:
    return Refusal("bad-file", f"That file is damaged: {how.rstrip('.')}.")


def _in_plain_words(error: Exception) -> str:
    """Reword an error of msgspec's, such as "Expected `str`, got `null` - at `$.name`"."""
    said = one_line(str(error)[:200])
    fault, _, place = said.partition(" - at `$")
    key = place.strip("`.") or "it"
    if found := re.fullmatch(r"Expected `([^`]*)`, got `(\w+)`", fault):
        wanted, given = (_TYPE_NAMES.get(each.partition(" ")[0], each) for each in found.groups())
        return f"{quoted(key)} should be {wanted}, and is {given}"
    if found := re.fullmatch(r"Object (missing required|contains unknown) field `(.*)`", fault):
        return f"{quoted(found[2])} is {'missing' if 'missing' in found[1] else 'not a known key'}"
    return f"{quoted(key)} holds a value that is not allowed there"


def _is_welcome(game: Game, header: _Header) -> bool:
    """A character can also move between a file's game and the game that the file extends."""
    is_of_base = game.base is not None and header.game == game.base.key
    return is_of_base or game.key in (header.game, header.extends)


def read_character(game: Game, text: str) -> CharacterFile:
    text = text.removeprefix("\ufeff")
    try:
        header = msgspec.json.decode(text, type=_Header)
    except msgspec.ValidationError:
        header = _Header()
    except (msgspec.DecodeError, RecursionError):
        raise _damaged("it is not whole JSON") from None
    if header.format == "aethertable":
        raise Refusal("bad-file", "That file is a whole table, and not one character.")
    if header.format != _FORMAT:
        raise Refusal("bad-file", "That file is not an Aethertable character.")
    if fault := version_problem(header.version):
        raise _damaged(fault)
    if header.version > VERSION:
        raise Refusal("newer", "That file is from a newer Aethertable; upgrade to import it.")
    if not _is_welcome(game, header):
        fault = f"That character is of the game {quoted(header.game)}"
        raise Refusal("bad-file", f"{fault}, and this table plays {game.title} ({game.key}).")
    try:
        file = msgspec.json.decode(text, type=CharacterFile)
    except msgspec.ValidationError as error:
        raise _damaged(_in_plain_words(error)) from None
    if not isinstance(file.sheet.get("name"), str):
        raise _damaged("the character has no name")
    return file


class ImportCharacter(Move):
    """Bring in a character that was exported from another table of this game."""

    file: Annotated[str, OptionSpec(label="Character file", most=_LONGEST_FILE, from_file="json")]
    name: Annotated[str, OptionSpec("Another name, if theirs is taken here"), UNDER_MORE] = ""

    game: ClassVar[Game]

    def preview(self, state: State) -> Preview:
        file = read_character(self.game, self.file)
        name = self.name or file.sheet["name"]
        return Preview(f"{name}, with {counted(len(file.fields), 'field')}")

    def decide(self, turn: Turn) -> None:
        # The file may hold its player's secrets.
        turn.keep_options_within(turn.audience_for(True))
        add_character_from_file(turn, self.game, self.file, self.name, turn.seat)


def add_character_from_file(
    turn: Turn,
    game: Game,
    text: str,
    name: str,
    owner: Seat,
    picture: str = "",
    audiences: Mapping[int, Audience] = {},
) -> None:
    """Add the character in a file's text, renamed if `name` is given. `picture` is a digest."""
    file = read_character(game, text)
    roles = game.sheet_keys.keys() | game.as_shipped.sheet_keys.keys()
    by_role = {key: file.sheet[key] for key in file.sheet.keys() & roles}
    own = {key: value for key, value in file.sheet.items() if key not in by_role}
    if strays := own.keys() - options_of(game.character).keys():
        raise _damaged(f"a sheet has no {quoted(min(strays))}")
    try:
        if file.picture:
            picture = attach_picture(turn, read_picture(File("picture", file.picture)))
        values = own | ({"name": name} if name else {})
        character = turn.add(unpack_record(game.character, values, owner=owner.id, picture=picture))
        turn.say(f"{turn.seat.name} brings {character.name} to the table.")
        game.character_extras.unpack(turn, character, file.more)
        former = {old: game.kinds[new] for old, new in game.character_extras.former_kinds.items()}
        plain = game.features.role_values.fields(
            turn.whole, game.character_extras.former_values(by_role)
        )
        add_packed_fields(turn, game.kinds | former, character, file.fields, audiences, plain)
        game.features.role_values.fit(turn, character)
        game.character_extras.finish(turn, turn.latest(character))
        turn.latest(character).check(turn.state)
    except (msgspec.ValidationError, RecursionError) as error:
        raise _damaged(_in_plain_words(error)) from None
    except Refusal as refusal:
        if refusal.code in ("invalid", "bad-expression"):
            raise _damaged(refusal.message) from None
        raise
    brought = fields_on(turn.state, character)
    add_template_fields(turn, character)
    gained = fields_on(turn.state, character)[len(brought) :]
    if names := [each.name for each in gained if not each.secret]:
        turn.say(f"Every character here also has {listed(names)}.", "hint")
