"""What a game hands to the engine."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple

from aethertable.dice.odds import Odds
from aethertable.dice.sources import Thrower
from aethertable.engine.model.entries import Change, Entry
from aethertable.engine.model.options import decode
from aethertable.engine.model.previews import Offer, OutcomeLabels
from aethertable.engine.model.sheet_names import FormerName
from aethertable.engine.model.state import Character, Record, Seat, Settings, State, TableInfo
from aethertable.engine.model.upgrades import Upgrades
from aethertable.engine.rules.moves import Addendum, Category, Move, NewCharacter
from aethertable.engine.rules.questions import Question
from aethertable.engine.rules.turn import Turn
from aethertable.engine.rules.waiting_moves import Call, DiceQuestion
from aethertable.engine.ui.forms import Form
from aethertable.engine.ui.guide import GuideReader, Step
from aethertable.engine.ui.panels import Panel, Section
from aethertable.refusal import Refusal
from aethertable.text.names import did_you_mean, plain_spelling
from aethertable.text.phrases import listed, quoted
from aethertable.value import Reply, Value, tag_of

Origin = Literal["printed", "borrowed", "ruling"]
Rows = tuple[tuple[str, ...], ...]


class Rule(Value):
    """An entry of the rules reference: each statement, with where it comes from."""

    key: str
    title: str
    statements: tuple[tuple[Origin, str], ...]
    table: Rows = ()


def rule(key: str, title: str, *statements: tuple[Origin, str], table: Rows = ()) -> Rule:
    return Rule(key, title, statements, table)


class Query(Value, tag_field="query"):
    """A question about the odds that needs no table. Its docstring is its help."""

    readings: ClassVar[Mapping[str, OutcomeLabels]] = {}
    """The outcomes of each figure that is not a number."""
    examples: ClassVar[Mapping[str, str]] = {}
    """Sweeps worth seeing, by title, each as the options of a lab address."""
    usual_settings: ClassVar[Mapping[str, str]] = {}
    """Where it takes another setting than a new table's, unless it is told otherwise."""

    def figures(self, settings: Any) -> dict[str, Odds[Any]]:
        raise NotImplementedError

    def assumptions(self, settings: Any) -> list[str]:
        return []


class Features(NamedTuple):
    """What a table has beside its game's own rules."""

    moves: Sequence[type[Move]]
    forms: Sequence[Form]
    records: Sequence[type[Record]]
    starting_records: Sequence[Record]
    after_move: Callable[[Turn], None]
    """Called after each move, for what follows from a change whichever rule made it."""


class CharacterExtras:
    """What a character's file holds beside the sheet's own values and its fields."""

    def pack(self, state: State, character: Any) -> dict[str, Any]:
        return {}

    def unpack(self, turn: Turn, character: Any, packed: dict[str, Any]) -> None:
        """It may raise what msgspec does."""


def _no_extras(*_: object) -> Reply:
    return Reply()


@dataclass(frozen=True, eq=False)
class Game:
    key: str
    title: str
    blurb: str
    credit: str
    gm_title: str | None
    character: type[Character]
    settings: type[Settings]
    records: Sequence[type[Record]]
    """Its other kinds of record, questions included."""
    starting_records: Sequence[Record]
    """The records that every new table starts with."""
    own_moves: Sequence[type[Move]]
    """One with the name of a tool's move takes its place."""
    forms: Sequence[Form]
    make_features: "Callable[[Game], Features]"
    sheet: Callable[[State, Any], Panel]
    ready_made: Sequence[tuple[str, NewCharacter]]
    """Characters to start with in one tap, each after a few words about them."""
    example: Sequence[Move]
    """What sets the scene at an example table, once those characters are made."""
    queries: Sequence[type[Query]]
    rules: Sequence[Rule]
    correction: type[Move] | None = None
    """The base of `correct`, where a sheet has more to set by hand than its fields."""
    board: Callable[[State], list[Panel]] = lambda _: []
    card_sections: Callable[[State, Any], tuple[Section, ...]] = lambda *_: ()
    """What its rules add to a card."""
    field_offers: Callable[[State, Any], tuple[Offer, ...]] = lambda *_: ()
    """What its rules can do with a field."""
    owed: Callable[[State], list[str]] = lambda _: []
    """What its rules still owe anyone, beside open questions, for a recap."""
    guide: Callable[[State, GuideReader], list[Step]] = lambda *_: []
    """What a seat could do now, the most pressing first."""
    after_move: Callable[[Turn, State], None] = lambda *_: None
    """Called after each move with the state before it, for what follows from any change."""
    character_extras: CharacterExtras = field(default_factory=CharacterExtras)
    table_view: Callable[[State], Reply] = _no_extras
    character_view: Callable[[State, Any], Reply] = _no_extras
    lists: Mapping[str, Callable[[State], list[list[object]]]] = field(default_factory=dict)
    """What it can export to a spreadsheet, by name."""
    upgrades: Upgrades = field(default_factory=dict)
    """What brings its own records from each old format to the next."""

    @cached_property
    def features(self) -> Features:
        return self.make_features(self)

    @cached_property
    def moves(self) -> dict[str, type[Move]]:
        own = {tag_of(move): move for move in self.own_moves}
        return own | {tag_of(move): move for move in self.features.moves} | own

    @cached_property
    def _forms(self) -> dict[type[Move], Form]:
        return {form.move: form for form in (*self.forms, *self.features.forms)}

    def form(self, name: object) -> Form:
        return self._forms[self.move(name)]

    @cached_property
    def kinds(self) -> dict[str, type[Record]]:
        kinds: list[type[Record]] = [TableInfo, Seat, FormerName, DiceQuestion, Call]
        kinds += [*self.features.records, self.settings, self.character, *self.records]
        kinds += [
            type(fixture) for fixture in (*self.starting_records, *self.features.starting_records)
        ]
        return {tag_of(kind): kind for kind in kinds}

    def category_of(self, entry: Entry) -> Category:
        """Whatever the engine or its host makes is the table's own business."""
        move = self.moves.get(entry.name)
        if move is None or (entry.answers and any(map(self._settles_outside, entry.changes))):
            return "table"
        return move.category

    def _settles_outside(self, change: Change) -> bool:
        kind = self.kinds[change.kind]
        return issubclass(kind, Question) and kind.outside_play

    @cached_property
    def _addenda(self) -> list[type[Addendum]]:
        return [move for move in self.moves.values() if issubclass(move, Addendum)]

    def invitations(self, entry: Entry) -> list[Offer]:
        """The words that may be added to an entry."""
        labels = ((move, move.invitation(entry)) for move in self._addenda)
        about = (("entry", entry.seq),)
        return [Offer(label, tag_of(move), about) for move, label in labels if label]

    def prompts(self, state: State, entry: Entry) -> tuple[str, ...]:
        """Ideas for the first of those."""
        invited = (move for move in self._addenda if move.invitation(entry))
        return next((move.prompts(state, entry) for move in invited), ())

    def turn(self, state: State, seat: Seat, dice: Thrower) -> Turn:
        return Turn(state, seat, dice, self.gm_title)

    def start(self) -> State:
        fixtures = (*self.starting_records, *self.features.starting_records)
        records = (TableInfo(id="table"), self.settings(id="settings"), *fixtures)
        return State({record.id: record for record in records})

    def move(self, name: object) -> type[Move]:
        if not isinstance(name, str):
            raise Refusal("invalid", "Say which move, by name.")
        found = self.moves.get(name) or self.moves.get(plain_spelling(name[:200]).replace(" ", "-"))
        if found is None:
            hint = did_you_mean(name, self.moves)
            raise Refusal("invalid", f"{self.title} has no move {quoted(name)}{hint}")
        return found

    def decode(self, data: Mapping[str, object]) -> Move:
        """The one way in for a move, from any interface and from the log."""
        kind = self.move(data.get("move"))
        options = {key: value for key, value in data.items() if key != "move"}
        return decode(kind, options, f"the move {tag_of(kind)}")

    def load_move(self, stored: Mapping[str, object], state: State) -> Move:
        """A stored move, ready to be decided. It is refused if anything that it names has gone."""
        return self.decode(stored).resolved(state, None)

    @cached_property
    def _queries(self) -> dict[str, type[Query]]:
        return {tag_of(query): query for query in self.queries}

    def query(self, name: str) -> type[Query]:
        queries = self._queries
        found = queries.get(name) or queries.get(plain_spelling(name[:200]).replace(" ", "-"))
        if not queries:
            raise Refusal("invalid", f"{self.title} has no rules; ask for the odds of its dice.")
        if found is None:
            known = listed(list(queries))
            raise Refusal("invalid", f"{self.title} has odds for {known}, not {quoted(name)}.")
        return found

    def rows_of(self, name: str, state: State) -> list[list[object]]:
        rows = self.lists.get(plain_spelling(name[:200]).replace(" ", "-"))
        if rows is None:
            hint = did_you_mean(name, self.lists)
            raise Refusal("not-found", f"{self.title} has no list called {quoted(name)}{hint}")
        return rows(state)

    def read_settings(self, given: Mapping[str, object]) -> Settings:
        if not given:
            return self.settings()
        return decode(self.settings, given, f"the settings of {self.title}")

    def settings_for(self, query: type[Query], given: Mapping[str, object]) -> Settings:
        return self.read_settings({**query.usual_settings, **given})
