"""A move's form, as a private message: its odds, menus to change it, and buttons to make it."""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from aethertable.discord.actions import Ask, Box, Button, Draft, Look, Play, ToWeb
from aethertable.discord.render import story_and_sheets
from aethertable.discord.render.buttons import action_for
from aethertable.discord.render.drafts import DraftForm
from aethertable.discord.render.escapes import bold, cut, plain, small, width
from aethertable.discord.render.messages import MOST_PICKS, Menu, Message, Row, in_menus, in_rows
from aethertable.engine.model.options import NAME_LENGTH, options_of
from aethertable.present.forms.fields import FormField
from aethertable.present.forms.preview import FormPreview
from aethertable.present.table.panel_text import tick_box
from aethertable.text.phrases import listed

LONGEST_BOX = 4_000
_MOST_BOXES = 5
_MOST_MENUS = 3
_FEW_CHANGES = 3
_LONGEST_VALUE = 150


def form_message(form: DraftForm) -> Message:
    # A button may be pressed days later, after a rename or after someone else's edit.
    opened_at = form.opened_at or form.table.seq
    lasting = dataclasses.replace(form, settled=form.settled_refs, opened_at=opened_at)
    return _FormLayout(lasting).message()


def _choices(field: FormField) -> list[tuple[Any, str]]:
    """The lines of a field's menu. A field with too many has no menu, and is typed instead."""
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


def _as_text(field: FormField) -> str:
    if field.picks:
        return dict(field.picks).get(field.value, "")
    if isinstance(field.value, list | tuple):
        return "\n".join(map(str, field.value))
    return "" if field.value is None else str(field.value)


def _needs_web(field: FormField) -> bool:
    return field.option.kind == "files" or width(_as_text(field)) > LONGEST_BOX


def _is_typed(field: FormField) -> bool:
    return not (field.option.kind == "flag" or _choices(field) or _needs_web(field))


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
    value = _as_text(field)
    return Box(
        option.name, option.label, hint, value, option.required, max(longest, width(value)), tall
    )


def _label_of(dialog: Ask) -> str:
    return ", ".join(box.label for box in dialog.boxes) + "…"


def _faults(form: DraftForm) -> list[str]:
    """The typed names that matched nothing, and the required picks that have nothing to offer."""
    known = {*form.fields, *form.settled}
    return [fault for name, fault in form.unmatched.items() if name in form.fields] + [
        f"There is no {option.label.lower()} to choose here."
        for name, option in options_of(form.form.move).items()
        if option.required and option.spec.lookup and name not in known
    ]


class _FormLayout:
    """Fits a form into Discord's five rows, and its typed fields into dialogs of five boxes."""

    def __init__(self, form: DraftForm) -> None:
        self._form, self._draft, self._faults = form, form.as_draft(), _faults(form)
        title = form.form.title
        # With a fault, the odds and the heading would be those of some other move.
        self._preview = FormPreview(title, []) if self._faults else form.preview()
        self._fields = sorted(form.fields_without_pickers, key=self._importance)
        self._typed = [each for each in self._fields if _is_typed(each)]
        boxes = [_box(each) for each in self._typed]
        self._dialogs = [
            Ask(title, tuple(boxes[at : at + _MOST_BOXES]), replace(self._draft, dialog=number))
            for number, at in enumerate(range(0, len(boxes), _MOST_BOXES), 1)
        ]

    def _importance(self, field: FormField) -> tuple[bool, bool]:
        """A key that sorts the needed fields first, and then the others that matter."""
        return not (field.option.required or field.is_missing), not self._matters(field)

    def _matters(self, field: FormField) -> bool:
        option = field.option
        return option.display.place == "main" or option.name in self._preview.promoted

    def message(self) -> Message:
        with_menus = [each for each in self._fields if _choices(each) or each.suggestions]
        first = (self._draft.picking, *self._draft.unmatched)
        with_menus.sort(key=lambda each: each.option.name not in first)
        inline = [
            each
            for each in with_menus
            if each.option.name in first
            or (self._matters(each) and len(_choices(each) or each.suggestions) > 1)
        ][:_MOST_MENUS]
        rows: list[Row] = [self._menu(each) for each in inline]
        changes = list(self._change_buttons([each for each in with_menus if each not in inline]))
        few = len(changes) <= _FEW_CHANGES
        rows += in_rows(changes) if few else in_menus("Change something else…", changes)
        return Message([*self._lines()], [*rows, *in_rows([*self._last_row()])])

    def _lines(self) -> Iterator[str]:
        preview = self._preview
        yield f"### {plain(' · '.join((preview.heading, *self._form.subjects)))}"
        yield small(self._form.help)
        for fault in filter(None, (*self._faults, preview.refusal, preview.still_to_do)):
            yield f"⚠️ {plain(fault)}"
        values = [
            f"{plain(each.option.label)} {bold(cut(each.show(each.value), _LONGEST_VALUE))}"
            for each in self._fields
            if self._is_worth_showing(each)
        ]
        yield from (" · ".join(values[at : at + 4]) for at in range(0, len(values), 4))
        yield from story_and_sheets.preview(preview.preview)
        if too_large := [each.option.label for each in self._fields if _needs_web(each)]:
            yield small(f"Only the web table has room for this: {listed(too_large)}.")

    def _is_worth_showing(self, field: FormField) -> bool:
        is_set = not field.is_blank and field.value not in ((), [])
        return is_set and (self._matters(field) or field.option.name in self._draft.entered)

    def _draft_with(self, field: FormField, value: object) -> Draft:
        return self._form.with_value(field.option.name, value).as_draft()

    def _menu(self, field: FormField) -> Menu:
        option = field.option
        choices = _choices(field) or [(each, each) for each in field.suggestions[:MOST_PICKS]]
        picks = (
            Button(label, self._draft_with(field, value), option.display.hints.get(value, ""))
            for value, label in choices
        )
        if not _choices(field):
            return Menu(f"{option.label}: some ideas…", tuple(picks))
        current = "choose…" if field.is_missing else field.show(field.value)
        return Menu(f"{option.label}: {current}", tuple(picks))

    def _change_buttons(self, without_room: Sequence[FormField]) -> Iterator[Button]:
        """Buttons for the flags, for menus `without_room`, for dialogs and for related moves."""
        form, draft = self._form, self._draft
        for field in self._fields:
            option = field.option
            if option.kind == "flag":
                label = f"{tick_box(field.value)} {option.label}"
                yield Button(label, self._draft_with(field, not field.value), option.spec.help)
            elif field in without_room and _choices(field):
                label = f"{option.label}: {field.show(field.value)}"
                yield Button(label, replace(draft, picking=option.name), option.spec.help)
        in_last_row = self._next_dialog()
        yield from (Button(_label_of(each), each) for each in self._dialogs if each != in_last_row)
        for offer in (*self._preview.preview.offers, *form.related):
            yield Button(offer.label, action_for(form.table, offer, draft.back))
        if not any(_needs_web(each) and each.is_missing for each in self._fields):
            yield self._to_web()
        if draft.back:
            yield Button("Back", Look(draft.back))

    def _to_web(self) -> Button:
        picks = {each.option.name: each.value for each in self._fields if each.picks and each.value}
        return Button("Fill it in on the web", ToWeb(picks | self._draft.settled))

    def _next_dialog(self) -> Ask | None:
        """The dialog that the last row opens. A long form's dialogs come one after another."""
        if any(each.is_missing for each in self._typed):
            return self._dialogs[0]
        if any(map(self._matters, self._typed)):
            return self._dialogs[self._draft.dialog % len(self._dialogs)]
        return None

    def _completes_move(self, dialog: Ask) -> bool:
        """Whether a dialog can make the move: the form is short, and no other field matters."""
        asked = {box.option for box in dialog.boxes}
        rest = [each for each in self._fields if each.option.name not in asked]
        is_short = len(self._fields) <= _MOST_BOXES
        return is_short and not self._faults and not any(map(self._matters, rest))

    def _last_row(self) -> Iterator[Button]:
        data, back, dialog = self._form.data, self._draft.back, self._next_dialog()
        missing = [each for each in self._fields if each.is_missing]
        if any(map(_needs_web, missing)):
            yield replace(self._to_web(), style="primary")
        elif dialog and any(map(_is_typed, missing)):
            if self._completes_move(dialog):
                dialog = replace(dialog, then=Play(data, back))
            yield Button("Fill in…", dialog, style="primary")
        else:
            buttons = self._preview.buttons
            if "dice" in data:
                buttons = [each for each in buttons if "dice" not in each.options]
            for place, (label, added) in enumerate(buttons):
                yield Button(label, Play(data | added, back), style="plain" if place else "primary")
            if dialog:
                is_first = dialog == self._dialogs[0]
                yield Button("Fill in…" if is_first else f"Next: {_label_of(dialog)}", dialog)
