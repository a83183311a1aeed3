"""Bringing a spell list into the library, again and again as it grows."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from aethertable.games.seacat.core_spells import grant_new_core_spells
from aethertable.games.seacat.heroes import SeacatSettings
from aethertable.games.seacat.shelf import shelve
from aethertable.games.seacat.spell_columns import READINGS, Header, chosen_in, header_of
from aethertable.games.seacat.spell_library import mention_bare_tags, rewrite
from aethertable.games.seacat.spell_lists import Comparison, compared, differences
from aethertable.games.seacat.spells import Spell, require_author
from aethertable.kit import LIST_LENGTH, About, Matching, Move, Preview, State, Turn, options_of
from aethertable.refusal import Refusal
from aethertable.words import counted, fold, listed, quoted

MOST_CHARACTERS = 500_000
_MOST_NAMED = 50


class ImportSpells(Move, tag="import-spells"):
    """Bring spells into the library from a CSV file. If any row is wrong, nothing changes."""

    csv: Annotated[
        str,
        About("It needs a Name column", label="CSV file", most=MOST_CHARACTERS, from_file="csv"),
    ]
    changed: Annotated[
        Literal["keep", "update"] | None,
        About(
            label="Where the file and the library differ",
            labels={"keep": "Keep the library's", "update": "Update from the file"},
        ),
    ] = None
    columns: Annotated[
        tuple[str, ...],
        About("How to read a column: Level=power, Notes=keep or Page=skip", place="more"),
    ] = ()

    @property
    def _text(self) -> str:
        return self.csv.removeprefix("\ufeff")

    def header(self, state: State) -> Header:
        """A reading from an earlier import yields to a column that is headed for that field."""
        chosen = chosen_in(self.columns)
        given = {column.reading for column in header_of(self._text, chosen).columns}
        taken = given & options_of(Spell).keys()
        earlier = {head: how for head, how in state.the(SeacatSettings).columns if how not in taken}
        return header_of(self._text, earlier | chosen)

    def _compared(self, state: State) -> tuple[Header, Comparison]:
        header = self.header(state)
        headings = {fold(column.heading) for column in header.columns}
        if missing := chosen_in(self.columns).keys() - headings:
            raise Refusal("bad-file", f"The file has no column headed {quoted(min(missing))}.")
        return header, compared(self._text, header, state)

    def _updates(self, found: Comparison) -> list[tuple[Spell, Spell]]:
        """Unless it is told otherwise, a file outranks a starter spell that nobody has touched."""
        if self.changed is None:
            return [(held, spell) for held, spell in found.changed if not held.id]
        return found.changed if self.changed == "update" else []

    def terms(self, state: State) -> tuple[str, ...]:
        updates = self._updates(self._compared(state)[1])
        return tuple(f"{held.name}: {_described(held, spell)}" for held, spell in updates)

    def preview(self, state: State) -> Preview:
        header, found = self._compared(state)
        updated = {held.name for held, _ in self._updates(found)}
        changes = (
            (f"{held.name}, {'updated' if held.name in updated else 'kept'}", _described(held, new))
            for held, new in found.changed[:_MOST_NAMED]
        )
        unnamed = [held for held, _ in found.changed[_MOST_NAMED:]]
        steps = (
            ("New", _names(found.new)),
            *changes,
            ("Also changed", _names(unnamed)),
            ("The same", _names(found.same)),
            ("Passed over", "; ".join(found.passed_over[:_MOST_NAMED])),
            ("Columns", _readings(header)),
        )
        return Preview(
            f"{len(found.new):,} new, {len(found.changed):,} changed, {len(found.same):,} the same",
            tuple(step for step in steps if step[1]),
            _warnings(header, found),
        )

    def decide(self, turn: Turn) -> None:
        before = turn.state
        header, found = self._compared(before)
        updates = self._updates(found)
        updated = {held.name for held, _ in updates}
        kept = [held for held, _ in found.changed if held.name not in updated]
        deeds = [
            f"{verb} {counted(len(spells), 'spell')}"
            for verb, spells in (("imports", found.new), ("updates", updates))
            if spells
        ]
        turn.say(f"{turn.seat.name} {listed(deeds) or 'adds starter spells to the library'}.")
        for spell in (*found.same, *found.new):
            shelve(turn, spell)
        for held, spell in updates:
            _update(turn, held, spell)
        if not turn.changes:
            why = f"; choose to update {_names(kept[:3])}" if kept else ""
            raise Refusal("no-change", f"That file holds no spell that the library lacks{why}.")
        self._remember_columns(turn)
        for label, words in (
            ("New", _names(found.new)),
            ("Different in the file, and not updated", _names(kept)),
            ("Passed over", "; ".join(found.passed_over[:_MOST_NAMED])),
            ("Columns", _readings(header) if self.columns or header.read_as("keep") else ""),
        ):
            turn.say(words and f"{label}: {words}.", "hint")
        for warning in _warnings(header, found):
            turn.say(warning, "warning")
        mention_bare_tags(turn, [*found.new, *(spell for _, spell in updates)])
        grant_new_core_spells(turn, before)

    def _remember_columns(self, turn: Turn) -> None:
        settings = turn.state.the(SeacatSettings)
        held, picked = dict(settings.columns), chosen_in(self.columns)
        # A player adds to what the table remembers, and only the top cat changes it.
        chosen = held | picked | ({} if turn.seat.gm else held)
        turn.change(settings, columns=tuple(chosen.items())[-LIST_LENGTH:])


def _update(turn: Turn, held: Spell, spell: Spell) -> None:
    try:
        require_author(turn, held)
    except Refusal as refusal:
        advice = "keep the library's, or take its row out"
        raise Refusal(refusal.code, f"{refusal.message.rstrip('.')}; {advice}.") from None
    rewrite(turn, held, spell)


def column_matching(state: State, given: Mapping[str, Any]) -> list[Matching]:
    """For a form. What was picked for the headings of an earlier file is dropped."""
    options = options_of(ImportSpells)
    text = options["csv"].check(given["csv"])
    move = ImportSpells(csv=text, columns=options["columns"].check(given.get("columns") or ()))
    picked = chosen_in(move.columns)
    return [
        Matching(
            heading,
            tuple((f"{heading} = {key}", label) for key, label in READINGS.items()),
            f"{heading} = {reading}",
            picked=fold(heading) in picked,
        )
        for _, heading, reading in move.header(state).columns
    ]


def _names(spells: Sequence[Spell]) -> str:
    more = [f"{len(spells) - _MOST_NAMED:,} more"] if len(spells) > _MOST_NAMED else []
    return listed([spell.name for spell in spells[:_MOST_NAMED]] + more)


def _described(held: Spell, spell: Spell) -> str:
    def short(text: str) -> str:
        return text if len(text) <= 80 else f"{text[:80]}…"

    changes = differences(held, spell)
    return "; ".join(f"{label} {short(was)} → {short(now)}" for label, was, now in changes)


def _readings(header: Header) -> str:
    fates = {"keep": "is kept", "skip": "is passed over"}
    return "; ".join(
        f"{heading} {fates.get(reading) or f'gives the {READINGS[reading]}'}"
        if heading != READINGS[reading]
        else heading
        for _, heading, reading in header.columns
    )


def _warnings(header: Header, found: Comparison) -> tuple[str, ...]:
    powerless = found.new and not header.read_as("power")
    default = ["No column is read as Power, so each new spell has power 1."] if powerless else []
    return (*default, *found.warnings[:_MOST_NAMED])
