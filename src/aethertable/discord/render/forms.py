"""A move's form, as a private message: its odds, menus to change it, and buttons to make it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from aethertable.discord.actions import Ask, Box, Button, Draft, Look, Play, ToWeb
from aethertable.discord.render import markup
from aethertable.discord.render.buttons import action_for
from aethertable.discord.render.drafts import fields_of, form_of, move_of, with_value
from aethertable.discord.render.messages import MOST_PICKS, Menu, Message, Row, in_menus, in_rows
from aethertable.discord.render.text import bold, cut, plain, small, width
from aethertable.engine.model.options import NAME_LENGTH, help_of, options_of
from aethertable.host.sessions import SeatSession
from aethertable.present.forms.fields import FormField, subjects, with_refs
from aethertable.present.forms.preview import FormPreview, preview_form
from aethertable.text.phrases import listed

LONGEST_BOX = 4_000
_MOST_BOXES = 5
_MOST_MENUS = 3
_FEW_CHANGES = 3
_LONGEST_SHOWN = 150


def form(session: SeatSession, draft: Draft) -> Message:
    return _Drawing(session, draft).message()


def _choices(field: FormField) -> list[tuple[Any, str]]:
    """What a menu would hold. A field with too many is typed, and its name is matched."""
    option = field.option
    if field.picks:
        may_be_blank = option.display.blank and not option.required and option.name != "character"
        blank = [("", option.display.blank)] if may_be_blank else []
        choices: list[tuple[Any, str]] = [*blank, *field.picks]
    elif option.kind == "choice" and not option.many:
        choices = [(each, option.label_of(each)) for each in option.choices]
    else:
        choices = []
    return choices if len(choices) <= MOST_PICKS else []


def _as_typed(field: FormField) -> str:
    if field.picks:
        return dict(field.picks).get(field.value, "")
    if isinstance(field.value, list | tuple):
        return "\n".join(map(str, field.value))
    return "" if field.value is None else str(field.value)


def _needs_web(field: FormField) -> bool:
    return field.option.kind == "files" or width(_as_typed(field)) > LONGEST_BOX


def _is_typed(field: FormField) -> bool:
    return not (field.option.kind == "flag" or _choices(field) or _needs_web(field))


def _is_missing(field: FormField) -> bool:
    """Only a name that was not found leaves a field of picks with no value at all."""
    if field.picks and field.value is None:
        return True
    return field.option.required and field.value in ("", None)


def _box(field: FormField) -> Box:
    option, spec = field.option, field.option.spec
    hint = spec.help
    if option.many and option.kind != "number":
        hint = f"One to a line. {listed(option.choices, 'or') or hint}"
    elif option.kind == "number" and not option.many:
        hint = f"From {spec.least:,} to {spec.most:,}. {hint}"
    elif field.picks or field.suggestions:
        hint = f"Such as {(field.suggestions or [field.picks[0][1]])[0]}"
    tall = option.many or option.kind == "prose"
    longest = NAME_LENGTH if option.kind == "number" else option.longest
    longest = LONGEST_BOX if tall else min(longest, LONGEST_BOX)
    value = _as_typed(field)
    return Box(
        option.name, option.label, hint, value, option.required, max(longest, width(value)), tall
    )


def _labels(dialog: Ask) -> str:
    return ", ".join(box.label for box in dialog.boxes) + "…"


class _Drawing:
    def __init__(self, session: SeatSession, draft: Draft) -> None:
        _, self._seen, seat = session
        self._form = form = form_of(session, draft)
        settled = with_refs(self._seen.state, seat, form, draft.settled, draft.entered)
        settled = draft.settled | settled
        self._draft = draft = replace(draft, settled=settled, seen=draft.seen or self._seen.seq)
        fields = fields_of(session, draft)
        if form.pickers:
            fields.pop(form.pickers[0], None)
        self._data = move_of(form, draft, fields)
        self._faults = [draft.unmatched[name] for name in draft.unmatched if name in fields] + [
            f"There is no {option.label.lower()} to choose here."
            for name, option in options_of(form.move).items()
            if option.required and option.spec.lookup and name not in {*fields, *self._data}
        ]
        # With a fault, the odds and the title would be those of some other move.
        self._outlook = FormPreview(form.title, [])
        if not self._faults:
            self._outlook = preview_form(self._seen, seat, self._data)
        self._fields = sorted(
            fields.values(), key=lambda each: (not self._is_needed(each), not self._matters(each))
        )

    @staticmethod
    def _is_needed(field: FormField) -> bool:
        return field.option.required or _is_missing(field)

    def _matters(self, field: FormField) -> bool:
        option = field.option
        return option.display.place == "main" or option.name in self._outlook.raised

    def message(self) -> Message:
        picked = [each for each in self._fields if _choices(each) or each.suggestions]
        first = (self._draft.picking, *self._draft.unmatched)
        picked.sort(key=lambda each: each.option.name not in first)
        inline = [
            each
            for each in picked
            if each.option.name in first
            or (self._matters(each) and len(_choices(each) or each.suggestions) > 1)
        ][:_MOST_MENUS]
        rows: list[Row] = [self._menu(each) for each in inline]
        others = [each for each in picked if each not in inline]
        changes = list(self._changes(others))
        few = len(changes) <= _FEW_CHANGES
        rows += in_rows(changes) if few else in_menus("Change something else…", changes)
        return Message([*self._lines()], [*rows, *in_rows([*self._buttons()])])

    def _lines(self) -> Iterator[str]:
        form, outlook = self._form, self._outlook
        spec = [] if form.heading else subjects(self._seen.state, form, self._draft.settled)
        yield f"### {plain(' · '.join((outlook.heading, *spec)))}"
        yield small(form.help or help_of(form.move))
        for fault in filter(None, (*self._faults, outlook.refusal, outlook.still_to_do)):
            yield f"⚠️ {plain(fault)}"
        if held := [self._shown(each) for each in self._fields if self._is_worth_showing(each)]:
            yield from (" · ".join(held[at : at + 4]) for at in range(0, len(held), 4))
        yield from markup.preview(outlook.preview)
        if far := [each.option.label for each in self._fields if _needs_web(each)]:
            yield small(f"Only the web table has room for this: {listed(far)}.")

    def _is_worth_showing(self, field: FormField) -> bool:
        is_set = field.value not in ("", None, (), []) and field.value is not False
        return is_set and (self._matters(field) or field.option.name in self._draft.entered)

    @staticmethod
    def _shown(field: FormField) -> str:
        return f"{plain(field.option.label)} {bold(cut(field.show(field.value), _LONGEST_SHOWN))}"

    def _set(self, field: FormField, value: object) -> Draft:
        return with_value(self._form, self._draft, field.option, value)

    def _menu(self, field: FormField) -> Menu:
        option = field.option
        choices = _choices(field) or [(each, each) for each in field.suggestions[:MOST_PICKS]]
        picks = (
            Button(label, self._set(field, value), option.display.hints.get(value, ""))
            for value, label in choices
        )
        if not _choices(field):
            return Menu(f"{option.label}: some ideas…", tuple(picks))
        held = "choose…" if _is_missing(field) else field.show(field.value)
        return Menu(f"{option.label}: {held}", tuple(picks))

    @cached_property
    def _dialogs(self) -> list[Ask]:
        boxes = [_box(each) for each in self._fields if _is_typed(each)]
        return [
            Ask(
                self._form.title,
                tuple(boxes[at : at + _MOST_BOXES]),
                replace(self._draft, dialog=at // _MOST_BOXES + 1),
            )
            for at in range(0, len(boxes), _MOST_BOXES)
        ]

    def _changes(self, picked: Sequence[FormField]) -> Iterator[Button]:
        draft = self._draft
        for field in self._fields:
            option = field.option
            if option.kind == "flag":
                label = f"{'☑' if field.value else '☐'} {option.label}"
                yield Button(label, self._set(field, not field.value), option.spec.help)
            elif field in picked and _choices(field):
                label = f"{option.label}: {field.show(field.value)}"
                yield Button(label, replace(draft, picking=option.name), option.spec.help)
        yield from (Button(_labels(each), each) for each in self._dialogs if each != self._next)
        others = (*self._outlook.preview.offers, *self._form.related(self._seen.state, self._data))
        yield from (Button(each.label, action_for(self._seen, each, draft.back)) for each in others)
        if not any(_needs_web(each) and _is_missing(each) for each in self._fields):
            yield self._to_web()
        if draft.back:
            yield Button("Back", Look(draft.back))

    def _to_web(self) -> Button:
        picks = {each.option.name: each.value for each in self._fields if each.picks and each.value}
        return Button("Fill it in on the web", ToWeb(picks | self._draft.settled))

    @cached_property
    def _next(self) -> Ask | None:
        """The dialog that the last row opens. A long form's come one after another."""
        typed, dialogs = [each for each in self._fields if _is_typed(each)], self._dialogs
        if any(map(_is_missing, typed)):
            return dialogs[0]
        if any(map(self._matters, typed)):
            return dialogs[self._draft.dialog % len(dialogs)]
        return None

    def _is_enough(self, dialog: Ask) -> bool:
        """Whether sending it can make the move: the form is short, and nothing else matters."""
        asked = {box.option for box in dialog.boxes}
        rest = [each for each in self._fields if each.option.name not in asked]
        is_short = len(self._fields) <= _MOST_BOXES
        return is_short and not self._faults and not any(map(self._matters, rest))

    def _buttons(self) -> Iterator[Button]:
        missing, dialog = [each for each in self._fields if _is_missing(each)], self._next
        if any(map(_needs_web, missing)):
            yield replace(self._to_web(), style="primary")
        elif dialog and any(map(_is_typed, missing)):
            if self._is_enough(dialog):
                dialog = replace(dialog, then=Play(self._data, self._draft.back))
            yield Button("Fill in…", dialog, style="primary")
        else:
            ways = self._outlook.buttons
            if "dice" in self._data:
                ways = [way for way in ways if "dice" not in way.options]
            for place, (label, added) in enumerate(ways):
                play = Play(self._data | added, self._draft.back)
                yield Button(label, play, style="plain" if place else "primary")
            if dialog:
                is_first = dialog == self._dialogs[0]
                yield Button("Fill in…" if is_first else f"Next: {_labels(dialog)}", dialog)
