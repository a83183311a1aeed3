"""Turning the fields that a group of sheets has in common into fields of a file."""

from aethertable.features.fields.records import Checklist, Clock, Text
from aethertable.rulesets import limits
from aethertable.rulesets.editing.values import value_at
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.model import ME
from aethertable.rulesets.reading.documents import Document
from aethertable.rulesets.saving.drafts import NAMES_SOMEONE, Draft, Part, Place, free_name
from aethertable.rulesets.saving.groups import Group, Namesakes, commonest, for_new_characters
from aethertable.rulesets.sheets.saved_moves import reference_to


def add_field(draft: Draft, group: Group, fields: Namesakes, is_rolled: bool) -> None:
    """Add a field to the draft, or note why it is left out. `is_rolled` if a move will use it."""
    name = fields[0].name
    if reason := _why_unfit(draft, group, name):
        draft.leave_out(group, name, reason)
        return
    if clocks := [each for each in fields if isinstance(each, Clock)]:
        part = _number(draft, group, (*_section(draft, group, "Numbers"), name), clocks)
        if is_rolled and group.at == ("character",):
            part = part._replace(value=part.value | {"ask": True})
    else:
        part = _words(draft, group, (*_section(draft, group, "Details"), name), fields)
    draft.add(part)
    draft.places |= dict.fromkeys((each.ref for each in fields), part.at)


def _why_unfit(draft: Draft, group: Group, name: str) -> str:
    rules, added = draft.rules, draft.fields_of(group)
    if draft.names_someone(name):
        return NAMES_SOMEONE
    # A sheet's field would hide the table's field of the same name from the present moves.
    near = [*rules.table, *rules.constants]
    near += [] if group.card_kind else [*rules.any_character, *rules.numbers]
    if key_of(name) in {ME, *near, *group.ruled, *(key_of(each.name) for each in added)}:
        return "Something else has that name. To keep it, rename it."
    if len(group.ruled) + len(added) >= limits.MOST_SHEET_FIELDS:
        return f"A sheet in a file has at most {limits.MOST_SHEET_FIELDS} fields."
    return ""


def _section(draft: Draft, group: Group, wanted: str) -> Place:
    """A section that the present rules lack, so that their text can stay just as it is."""
    written = value_at(draft.document, group.at) or {}
    taken = [*written, *(each.section for each in group.ruled.values())]
    is_taken = key_of(wanted) in map(key_of, taken)
    return (*group.at, free_name(f"More {wanted.lower()}" if is_taken else wanted, taken))


def _words(draft: Draft, group: Group, at: Place, fields: Namesakes) -> Part:
    """Make a text or a list. It starts with words only if New characters has them."""
    first, value = for_new_characters(fields), {"kind": fields[0].type_name}
    if isinstance(first, Text) and first.text:
        start: Document = {"start": first.text}
    elif isinstance(first, Checklist) and first.lines:
        start = {"lines": first.texts}
    else:
        return Part(at, value, group)
    words = first.texts if isinstance(first, Checklist) else [first.text]
    # A link leads to a card or a character, and so into the story.
    if draft.names_someone(*words) or any("[[" in each for each in words):
        return Part(at, value, group, notes=(f"{at[-1]} starts empty, since it names someone.",))
    return Part(at, value | start, group, notes=(f"{at[-1]} starts as on New characters.",))


def _number(draft: Draft, group: Group, at: Place, clocks: list[Clock]) -> Part:
    """Make a clock or a counter, with bounds that hold every sheet's."""
    state, name = draft.state, at[-1]
    tops, bottoms = [each.top(state) for each in clocks], [each.bottom(state) for each in clocks]
    least = None if None in bottoms else min(each or 0 for each in bottoms)
    most = None if None in tops else commonest(tops)
    start = _start(group, clocks, least, most)
    if all(each.segments == most for each in clocks):
        return Part(at, {"kind": "clock", "segments": most} | start, group)
    part = Part(at, {"kind": "counter"} | start, group)
    if least is not None and (least or most is None):
        part.value["least"] = least
    if len(set(bottoms)) > 1 or (most is None and any(tops)):
        part = part._replace(
            notes=(f"The sheets give {name} different bounds; it has the widest.",)
        )
    if most is None:
        return part
    if len(set(tops)) > 1:
        return _with_own_most(draft, part, most, max(filter(None, tops)))
    return part._replace(value=part.value | {"most": most})


def _start(group: Group, clocks: list[Clock], least: int | None, most: int | None) -> Document:
    """A starting value that owes nothing to play: that of New characters, or of a card's copy."""
    first = for_new_characters(list(clocks))
    if isinstance(first, Clock):
        start = first.value
    elif group.card_kind and most and not least and not clocks[0].segments:
        start = most
    else:
        return {}
    return {} if start == max(least or 0, 0) else {"start": start}


def _with_own_most(draft: Draft, part: Part, usual: int, highest: int) -> Part:
    """Let each sheet keep its own most, in a counter beside this one."""
    at, differ = (*part.at[:-1], f"Max {part.name}"), f"The sheets give {part.name} different mosts"
    sheets = (draft.state.of(sheet, Clock) for sheet in part.group.sheets)
    is_in_use = any(key_of(each.name) == key_of(at[-1]) for clocks in sheets for each in clocks)
    if is_in_use or _why_unfit(draft, part.group, at[-1]):
        notes = (*part.notes, f"{differ}; it has the highest.")
        return part._replace(value=part.value | {"most": highest}, notes=notes)
    asks = {} if part.group.card_kind else {"ask": True}
    draft.add(Part(at, {"kind": "counter", "start": usual, "least": 1} | asks, part.group))
    return part._replace(
        value=part.value | {"most": reference_to(at[-1])},
        needs=frozenset([at]),
        notes=(*part.notes, f"{differ}, so each keeps its own in {at[-1]}."),
    )
