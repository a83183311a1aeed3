"""The move that imports a CSV spell list, and merges it with the library on later imports."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from aethertable.engine.model.options import LIST_LENGTH, UNDER_MORE, OptionSpec, options_of
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.engine.rules.turn import Turn
from aethertable.games.seacat.library.catalogue import add_to_library
from aethertable.games.seacat.library.core_spells import grant_new_core_spells
from aethertable.games.seacat.library.csv_columns import READINGS, Header, header_of, parse_readings
from aethertable.games.seacat.library.csv_rows import Comparison, Difference, compare, differences
from aethertable.games.seacat.library.digests import NAME, UNKNOWN, digests
from aethertable.games.seacat.library.moves import change_spell, mention_bare_tags
from aethertable.games.seacat.records.heroes import SeacatSettings
from aethertable.games.seacat.records.spells import MOST_LISTED, Spell, may_change, require_author
from aethertable.refusal import Refusal
from aethertable.text.names import fold
from aethertable.text.phrases import counted, first_few, listed, quoted, truncate

MOST_CHARACTERS = 500_000
_MOST_NAMED = 50
_REMOVED = "Removed here, and so left out"


class ImportSpells(Move, tag="import-spells"):
    """Bring spells into the library from a CSV file. If any row is wrong, nothing changes."""

    csv: Annotated[
        str,
        OptionSpec(
            "It needs a Name column", label="CSV file", most=MOST_CHARACTERS, from_file="csv"
        ),
    ]
    clashes: Annotated[
        Literal["keep", "update"] | None,
        OptionSpec(
            label="Where both have changed one value",
            labels={"keep": "Keep the library's", "update": "Take the file's"},
        ),
        UNDER_MORE,
    ] = None
    changed: Annotated[
        Literal["keep", "update"] | None,
        OptionSpec(
            "By default, the changes of both sides are kept",
            label="Let one side win everywhere",
            labels={"keep": "Keep the library's", "update": "Update from the file"},
        ),
        UNDER_MORE,
    ] = None
    columns: Annotated[
        tuple[str, ...],
        OptionSpec("How to read a column: Level=power, Notes=keep or Page=skip"),
        UNDER_MORE,
    ] = ()

    @property
    def _text(self) -> str:
        return self.csv.removeprefix("\ufeff")

    def header(self, state: State) -> Header:
        """Read the header. A remembered reading is dropped if another column has its field."""
        chosen = parse_readings(self.columns)
        given = {column.reading for column in header_of(self._text, chosen).columns}
        taken = given & options_of(Spell).keys()
        earlier = {head: how for head, how in state.the(SeacatSettings).columns if how not in taken}
        return header_of(self._text, earlier | chosen)

    def _compare(self, state: State) -> tuple[Header, Comparison]:
        header = self.header(state)
        headings = {fold(column.heading) for column in header.columns}
        if missing := parse_readings(self.columns).keys() - headings:
            raise Refusal("bad-file", f"The file has no column headed {quoted(min(missing))}.")
        found = compare(self._text, header, state)
        if self.changed == "update":
            found = found._replace(new=found.new + found.removed, removed=[])
        return header, found

    def _outcome(self, difference: Difference) -> Spell:
        if self.changed:
            return difference.listed if self.changed == "update" else difference.held
        return difference.with_clashes if self.clashes == "update" else difference.merged

    def _updates(self, found: Comparison) -> list[tuple[Spell, Spell]]:
        pairs = ((each.held, self._outcome(each)) for each in found.changed)
        return [(held, spell) for held, spell in pairs if differences(held, spell)]

    def clashing(self, state: State) -> list[Difference]:
        return [each for each in self._compare(state)[1].changed if each.clashing]

    def _clash_warnings(self, found: Comparison) -> tuple[str, ...]:
        clashes = [each for each in found.changed if each.clashing]
        warnings = (
            f"{each.held.name} has changed both here and in the file"
            f" ({_changes_in_words(each.merged, each.with_clashes)}). It stays as it is here"
            " until you choose a side (clashes keep, or clashes update)."
            for each in clashes[:_MOST_NAMED]
        )
        return () if self.changed or self.clashes else tuple(warnings)

    def _warnings(self, header: Header, found: Comparison) -> tuple[str, ...]:
        warnings = self._clash_warnings(found)
        if found.new and not header.read_as("power"):
            warnings += ("No column is read as Power, so each new spell has power 1.",)
        return (*warnings, *found.warnings[:_MOST_NAMED])

    def terms(self, state: State) -> tuple[str, ...]:
        updates = self._updates(self._compare(state)[1])
        return tuple(f"{held.name}: {_changes_in_words(held, spell)}" for held, spell in updates)

    def _steps(self, difference: Difference) -> Iterator[tuple[str, str]]:
        held, outcome = difference.held, self._outcome(difference)
        yield f"{held.name}, updated", _changes_in_words(held, outcome)
        kept = _changes_in_words(outcome, difference.listed, "here, and in the file")
        yield f"{held.name}, kept", kept

    def preview(self, state: State) -> Preview:
        header, found = self._compare(state)
        steps = (
            ("New", _names(found.new)),
            *(step for each in found.changed[:_MOST_NAMED] for step in self._steps(each)),
            ("Also changed", _names([each.held for each in found.changed[_MOST_NAMED:]])),
            ("The same", _names([each.held for each in found.same])),
            (_REMOVED, _names(found.removed)),
            ("Passed over", "; ".join(found.passed_over[:_MOST_NAMED])),
            ("Columns", _readings_in_words(header)),
        )
        here = sum(each.held == each.with_clashes == self._outcome(each) for each in found.changed)
        changed = len(found.changed) - here
        counts = f"{len(found.new):,} new, {changed:,} changed, {len(found.same):,} the same"
        return Preview(
            f"{counts}, {here:,} changed only here" if here else counts,
            tuple(step for step in steps if step[1]),
            self._warnings(header, found),
        )

    def decide(self, turn: Turn) -> None:
        before = turn.state
        header, found = self._compare(before)
        is_asked_for = "update" in (self.changed, self.clashes)
        updates = [
            pair for pair in self._updates(found) if is_asked_for or may_change(turn, pair[0])
        ]
        updated = {held.name for held, _ in updates}
        kept = [each.held for each in found.changed if each.held.name not in updated]
        deeds = [
            f"{verb} {counted(len(spells), 'spell')}"
            for verb, spells in (("imports", found.new), ("updates", updates))
            if spells
        ]
        settles = self.clashes and any(each.clashing for each in found.changed)
        deeds += ["keeps the library's side of a clash"] if settles and not deeds else []
        turn.say(f"{turn.seat.name} {listed(deeds) or 'adds starter spells to the library'}.")
        for spell in (*(each.held for each in found.same), *found.new):
            add_to_library(turn, spell)
        for held, spell in updates:
            _update(turn, held, spell)
        if not (turn.changes or settles):
            raise Refusal("no-change", self._why_nothing_changes(found))
        self._remember_values(turn, found)
        self._remember_columns(turn)
        hints = {
            "New": _names(found.new),
            "Different in the file, and not updated": _names(kept),
            _REMOVED: _names(found.removed),
            "Passed over": "; ".join(found.passed_over[:_MOST_NAMED]),
            "Columns": _readings_in_words(header) if self.columns or header.read_as("keep") else "",
        }
        for label, words in hints.items():
            turn.say(words and f"{label}: {words}.", "hint")
        for warning in self._warnings(header, found):
            turn.say(warning, "warning")
        mention_bare_tags(turn, [*found.new, *(spell for _, spell in updates)])
        grant_new_core_spells(turn, before)

    def _why_nothing_changes(self, found: Comparison) -> str:
        if unsettled := self._clash_warnings(found):
            return unsettled[0]
        nothing = "That file holds no spell that the library lacks"
        if others := [held for held, _ in self._updates(found)]:
            return f"{nothing}, and only the top cat can update {_names(others[:3])}."
        if kept := [*(each.held for each in found.changed), *found.removed]:
            return f"{nothing}, and what was done here to {_names(kept[:3])} stays."
        return f"{nothing}."

    def _remember_values(self, turn: Turn, found: Comparison) -> None:
        """Store digests of the settled values, so that only the unsettled ones come up again."""
        library = {each.name: each for each in turn.state.all(Spell)}
        for each in (*found.same, *found.changed):
            spell = library.get(each.held.name)
            if spell and may_change(turn, spell):
                now = digests(spell, each.remembered)
                settled = {NAME, *(each.clashing if self.clashes else ())}
                kept = {k: v for k, v in each.remembered.items() if k in settled or now[k] == v}
                values = dict.fromkeys(each.clashing, UNKNOWN) | dict(spell.listed) | kept
                turn.change(spell, listed=tuple(values.items())[-MOST_LISTED:])

    def _remember_columns(self, turn: Turn) -> None:
        settings = turn.state.the(SeacatSettings)
        held, picked = dict(settings.columns), parse_readings(self.columns)
        # A player can add readings to the table's, but only the top cat can change one.
        chosen = held | picked | ({} if turn.seat.gm else held)
        turn.change(settings, columns=tuple(chosen.items())[-LIST_LENGTH:])


def _update(turn: Turn, held: Spell, spell: Spell) -> None:
    try:
        require_author(turn, held)
    except Refusal as refusal:
        advice = "keep the library's, or take its row out"
        raise Refusal(refusal.code, f"{refusal.message.rstrip('.')}; {advice}.") from None
    change_spell(turn, held, spell)


def _names(spells: Sequence[Spell]) -> str:
    return first_few([spell.name for spell in spells], _MOST_NAMED)


def _changes_in_words(held: Spell, spell: Spell, between: str = "→") -> str:
    return "; ".join(
        f"{label} {truncate(was, 80)} {between} {truncate(now, 80)}"
        for label, was, now in differences(held, spell)
    )


def _readings_in_words(header: Header) -> str:
    fates = {"keep": "is kept", "skip": "is passed over"}
    return "; ".join(
        f"{heading} {fates.get(reading) or f'gives the {READINGS[reading]}'}"
        if heading != READINGS[reading]
        else heading
        for _, heading, reading in header.columns
    )
