"""Reading the sheets of a game file: their fields, the kinds of card, and the templates."""

from collections.abc import Mapping
from operator import attrgetter
from typing import get_args

from aethertable.engine.ui.panels import TICKS_IN_A_BOX
from aethertable.features.cards.records import CardKind
from aethertable.features.fields.records import MOST_SEGMENTS
from aethertable.rulesets import limits
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.model import (
    FieldKind,
    FieldRule,
    KindOfCard,
    Layout,
    Shape,
    Start,
    Template,
)
from aethertable.rulesets.reading.entries import Entry, shown
from aethertable.text.names import did_you_mean
from aethertable.text.phrases import listed, quoted

_USUAL_MOST_RATING = 4
_LONGEST_LINE = 500
_MOST_LINES = 100
_LONGEST_ROLE = 30
_SHAPES: dict[FieldKind, tuple[Shape, ...]] = {
    "rating": ("dots", "number", "signed"),
    "formula": ("dots", "number", "signed"),
    "counter": ("boxes", "bar", "number", "ticks"),
    "list": ("boxes",),
    "choice": ("word",),
}


def read_layout(
    sheet: Entry, inherited: Mapping[str, FieldRule] = {}, most: int = limits.MOST_SHEET_FIELDS
) -> Layout:
    """Read the sections that are left in an entry, after the `inherited` fields."""
    layout = dict(inherited)
    for section in sheet.named(limits.MOST_KINDS, "section"):
        if isinstance(section.data.get("kind"), str):
            heading = ".".join(map(str, sheet.at))
            section.note(None, f"A field goes in a section, under a line like [{heading}.Stats].")
            continue
        folded = section.flag("folded")
        for written, name in section.names(most, "field"):
            if not isinstance(section.data[written], dict):
                example = f'{name} = {{ kind = "counter" }}'
                section.note(
                    written,
                    f"Write a field as in {example}. Other keys go above the first heading.",
                )
                continue
            rule = _read_field(section.table(written, name), section.name)
            if rule.key in layout:
                taken = f"The sheet already has {layout[rule.key].name}"
                section.note(
                    written, f"{taken}, in {layout[rule.key].section}; rename one of them."
                )
            elif len(layout) == most:
                sheet.reading.mistakes.stop(rule.at, f"A sheet holds at most {most} fields.")
            else:
                layout[rule.key] = rule._replace(folded=folded)
    return layout


def _read_field(entry: Entry, section: str) -> FieldRule:
    entry.require("kind", '"counter"')
    kind: FieldKind | None = entry.word("kind", get_args(FieldKind))
    rule = FieldRule(
        entry.at,
        entry.key,
        entry.name,
        kind or "counter",
        section,
        hint=entry.text("hint", most=200),
        was=key_of(entry.label("was")),
        secret=entry.flag("secret"),
        vital=entry.flag("vital"),
        ask=entry.flag("ask"),
        when=entry.formula("when"),
        role=key_of(entry.text("role", most=_LONGEST_ROLE)),
        option=entry.key,
        more=entry.flag("more"),
    )
    if kind is None and "kind" in entry.data:
        return rule
    if rule.kind in _SHAPES:
        rule = rule._replace(shape=entry.word("shape", _SHAPES[rule.kind]) or "")
    if rule.kind in ("counter", "clock", "flag") and entry.flag("shared"):
        rule = rule._replace(shared=True)
        if rule.secret or entry.at[0] not in ("character", "templates"):
            entry.note("shared", "Only a character's field that is not secret can be shared.")
    rule = _with_own_keys(entry, rule)
    if rule.shared and rule.formula is not None:
        entry.note("most", "The most of a shared counter must be a number, since sheets differ.")
    if rule.shape == "ticks" and (rule.least or not rule.most or rule.most % TICKS_IN_A_BOX):
        entry.note("shape", "Four ticks fill a box, so count from 0 to a most such as 40.")
    key = "lines" if kind == "list" else "start"
    if kind != "formula" and entry.get(key) is not None:
        rule = rule._replace(start=read_start(entry, key, rule))
    entry.finish()
    return rule


def _with_own_keys(entry: Entry, rule: FieldRule) -> FieldRule:
    """Read the keys that only one kind of field has."""
    match rule.kind:
        case "rating":
            return _bounded(entry, rule, entry.number("most", 1) or _USUAL_MOST_RATING)
        case "counter" if isinstance(entry.get("most"), str):
            rule = rule._replace(formula=entry.formula("most"), spent=entry.flag("spent"))
            return _bounded(entry, rule._replace(least=0, overflows=entry.flag("overflows")), None)
        case "counter":
            rule = rule._replace(spent=entry.flag("spent"), overflows=entry.flag("overflows"))
            return _bounded(entry, rule, entry.number("most", 1))
        case "clock":
            entry.require("segments", "6")
            return rule._replace(least=0, most=entry.number("segments", 2, MOST_SEGMENTS) or 6)
        case "flag":
            return rule._replace(least=0, most=1)
        case "formula":
            entry.require("is", '"@Legs + @Hush"')
            rule = rule._replace(most=entry.number("most", 1), lead=entry.flag("lead"))
            return rule._replace(formula=entry.formula("is") or 0)
        case "choice":
            choices = read_choices(entry)
            return rule._replace(choices=choices, start=next(iter(choices), ""))
    return rule._replace(start="" if rule.kind == "text" else ())


def _bounded(entry: Entry, rule: FieldRule, most: int | None) -> FieldRule:
    least = entry.number("least")
    if least is None:
        least = 0 if most else rule.least
    elif most and least > most:
        entry.note("least", f"The least, {least}, is above the most, {most}.")
        least = most
    return rule._replace(least=least, most=most, start=max(least or 0, 0))


def read_choices(entry: Entry) -> dict[str, int]:
    """Read some words, each with its number."""
    entry.require("choices", '["Light", "Heavy"]')
    if isinstance(entry.get("choices"), dict):
        table = entry.table("choices")
        names = table.names(limits.MOST_CHOICES, "choice")
        choices = {name: table.number(written) or 0 for written, name in names}
    else:
        words = entry.texts("choices", limits.MOST_CHOICES)
        if len({key_of(word) for word in words} - {""}) < len(words):
            entry.note("choices", "Each choice needs letters or digits that no other has.")
        choices = {word: number for number, word in enumerate(words, 1)}
    if "choices" in entry.data and not choices:
        entry.note("choices", 'Give some choices, as in choices = ["Light", "Heavy"].')
    return choices


def read_start(entry: Entry, key: str, rule: FieldRule) -> Start:
    """Read a starting value that fits a field."""
    value = entry.get(key)
    match rule.kind:
        case "list":
            return entry.texts(key, _MOST_LINES, _LONGEST_LINE)
        case "text":
            return entry.text(key)
        case "choice" if value == "":
            return ""
        case "choice":
            return entry.word(key, list(rule.choices)) or rule.start
        case "flag" if isinstance(value, bool):
            return int(value)
        case "formula":
            entry.note(key, f"{rule.name} is a formula, so it cannot start at {shown(value)}.")
            return 0
    least = -limits.MOST_NUMBER if rule.least is None else rule.least
    number = entry.number(key, least, rule.most or limits.MOST_NUMBER)
    return rule.start if number is None else number


def read_cards(cards: Entry) -> dict[str, KindOfCard]:
    kinds: dict[str, KindOfCard] = {}
    usual: tuple[CardKind, ...] = get_args(CardKind)
    for entry in cards.named(limits.MOST_KINDS, "kind"):
        like = entry.word("like", [each for each in usual if each != "table"])
        # An older file may have a section of this name.
        was = "" if isinstance(entry.data.get("was"), dict) else key_of(entry.label("was"))
        fields = read_layout(entry)
        by_name = next((each for each in usual if each == entry.key), None)
        by_secrets: CardKind = "foe" if any(each.secret for each in fields.values()) else "thing"
        kinds[entry.key] = KindOfCard(entry.name, like or by_name or by_secrets, fields, was)
    return kinds


def read_templates(
    templates: Entry, character: Layout, word: str
) -> tuple[Layout, dict[str, Template]]:
    """Return the character's sheet, with a field to hold its template, and the templates."""
    entries = list(templates.named(limits.MOST_CHOICES, "template"))
    if not entries:
        return character, {}
    if key_of(word) in character:
        taken = f"{quoted(word)} is your word for a template, so no field can have that name."
        templates.reading.mistakes.note(character[key_of(word)].at, taken)
    names = {entry.name: number for number, entry in enumerate(entries, 1)}
    choice = FieldRule(templates.at, key_of(word), word, "choice", word, entries[0].name)
    character = character | {choice.key: choice._replace(choices=names, ask=True)}
    read = {}
    for entry in entries:
        about, starts = entry.text("about", most=200), entry.table("start")
        was = key_of(entry.label("was"))
        fields = read_layout(entry, character)
        fields[choice.key] = fields[choice.key]._replace(start=entry.name)
        read[entry.key] = Template(entry.name, about, fields | _with_starts(starts, fields), was)
    _check_shared(templates, read)
    return character, read


def _check_shared(entry: Entry, templates: Mapping[str, Template]) -> None:
    """Copies of a shared number cannot stay equal if their bounds differ."""
    rules = [rule for each in templates.values() for rule in each.fields.values()]
    shared = {rule.key: rule for rule in rules if rule.shared}
    terms = attrgetter("shared", "least", "most", "overflows")
    for rule in rules:
        if terms(rule) != terms(shared.get(rule.key, rule)):
            entry.reading.mistakes.note(
                rule.at, f"{rule.name} is shared, so write it the same way in every template."
            )


def _with_starts(starts: Entry, fields: Mapping[str, FieldRule]) -> Layout:
    changed = {}
    for written, name in starts.names(limits.MOST_SHEET_FIELDS, "field"):
        if rule := fields.get(key_of(name)):
            changed[rule.key] = rule._replace(start=read_start(starts, written, rule))
        else:
            hint = did_you_mean(name, [each.name for each in fields.values()])
            starts.note(written, f"The sheet has no field {quoted(name)}{hint}")
    return changed


def kinds_in_words(kinds: Mapping[str, KindOfCard]) -> str:
    """End a message about a kind of card that the file lacks."""
    names = [each.name for each in kinds.values()]
    return f"write {listed(names, 'or')}." if names else "add it, as in [cards.Watchman.Numbers]."
