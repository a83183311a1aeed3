"""The forms for sheets: sections, fields, kinds of card, and how characters are made."""

from aethertable.present.workshop.controls import (
    FieldValue,
    Lines,
    Number,
    Numbers,
    Pick,
    PickNames,
    Sentence,
    ShortSum,
    Sum,
    Tick,
    Words,
)
from aethertable.present.workshop.forms.common import CHOICES, NEEDS, numbers_to_pick, when
from aethertable.present.workshop.layouts import Blank, Group, Kind, Layout, Made, Start
from aethertable.present.workshop.layouts import starting_as as starts
from aethertable.present.workshop.names import signed_name

USUAL_HIGHEST = 4


def _shape(**labels: str) -> Pick:
    return Pick("shape", "Drawn as", labels=labels, empty="Usual", fold="always")


def _new_rating(blank: Blank) -> Made:
    """A rating starts with the range of the one above it."""
    ratings = [each for each in blank.siblings if each.get("kind") == "rating"]
    above = ratings[-1] if ratings else {}
    kept = {key: above[key] for key in ("start", "least", "most", "shape") if key in above}
    return Made({"kind": "rating"} | kept)


def _new_sum(blank: Blank) -> Made:
    ratings = [signed_name(each) for each in blank.names.of_kind("rating") if each != blank.name]
    return Made({"kind": "formula", "is": " + ".join(ratings[:2]) or 0})


_START = Number("start", "Starts at", empty="0")
_LEAST = Number("least", "Lowest", empty="0", fold="if empty")
_SHARED = Tick("shared", "The same on every character's sheet", fold="always")
_NUMBER_SHAPE = _shape(dots="Dots", number="A number", signed="A number with + or −")
_FIELD_KINDS = {
    "rating": Kind(
        "Rating",
        _new_rating,
        (_START, _LEAST, Number("most", "Highest", empty=str(USUAL_HIGHEST)), _NUMBER_SHAPE),
    ),
    "counter": Kind(
        "Counter",
        starts({"kind": "counter", "most": 6}),
        (
            _START,
            _LEAST,
            ShortSum("most", "Highest", empty="None"),
            _shape(boxes="Boxes", bar="A bar", number="A number", ticks="Boxes of four ticks"),
            Tick("spent", "Goes back to its start after a roll", fold="always"),
            Tick("overflows", "Can pass its highest", fold="always"),
            _SHARED,
        ),
    ),
    "clock": Kind(
        "Clock",
        starts({"kind": "clock", "segments": 6}),
        (_START, Number("segments", "Segments"), _SHARED),
    ),
    "flag": Kind("Tick box", starts({"kind": "flag"}), (Tick("start", "Starts ticked"), _SHARED)),
    "formula": Kind(
        "Worked out",
        _new_sum,
        (
            Sum("is", "Worked out as"),
            Number("most", "Highest", empty="None", fold="always"),
            _NUMBER_SHAPE,
            Tick("lead", "Heads its section", fold="always"),
        ),
    ),
    "choice": Kind(
        "Word to pick",
        starts({"kind": "choice", "choices": ["Low", "High"]}),
        (*CHOICES, _shape(word="Only its present word")),
    ),
    "text": Kind("Text", starts({"kind": "text"}), (Words("start", "Starts as", fold="if empty"),)),
    "list": Kind(
        "List",
        starts({"kind": "list"}),
        (Lines("lines", "Starts with", "One to a line.", fold="if empty"), _shape(boxes="Boxes")),
    ),
}
_FIELD = Layout(
    "field",
    (
        Words("hint", "Hint", fold="always"),
        *when("Shown when", fold="always"),
        Tick("secret", "Secret from other players", fold="always"),
        Tick("vital", "In sight when the sheet is closed", fold="always"),
        Tick("ask", "Asked for when a character is made", fold="always"),
    ),
    kinds=_FIELD_KINDS,
)
_RATING, _COUNTER, *_OTHERS = ((kind.label, kind.start) for kind in _FIELD_KINDS.values())
_FULL = ("Counter that starts full", starts({"kind": "counter", "start": 6, "most": 6}))
_FIELDS = Group("", "", _FIELD, starts=dict([_RATING, _COUNTER, _FULL, *_OTHERS]), named=True)
_SECTION = Layout("section", (Tick("folded", "Starts closed", fold="always"), _FIELDS))
_EMPTY: dict[str, Start] = {"": starts({})}


def sections(key: str = "", title: str = "Sections", hint: str = "") -> Group:
    return Group(key, title, _SECTION, hint, starts=_EMPTY, named=True)


_FILED_UNDER = {
    "person": "People",
    "group": "Groups",
    "place": "Places",
    "thing": "Things",
    "foe": "Foes",
    "handout": "Handouts",
    "note": "Notes",
}
CARD = Layout(
    "kind of card",
    (Pick("like", "Filed in the notebook under", labels=_FILED_UNDER, empty="Usual"), sections()),
)

_VALUE = Layout("value", (FieldValue("value", "Value"),), plain="value", key_label="Field")
_ONE: dict[str, Start] = {"": starts(1)}
TEMPLATE = Layout(
    "template",
    (
        Sentence("about", "Description"),
        Group("start", "Starting values", _VALUE, starts=_ONE, named=True),
        sections(title="Sections of its own"),
    ),
    summary="about",
)
READY_MADE = Layout(
    "character",
    (Sentence("about", "Description"), Group("values", "Values", _VALUE, starts=_ONE, named=True)),
    summary="about",
)


def _among(rule: dict[str, object]) -> Start:
    return lambda blank: Made(rule | {"among": blank.names.sections("rating")[:1]})


def _new_test(blank: Blank) -> Made:
    rating = next(iter(blank.names.of_kind("rating")), "Rating")
    return Made({"when": f"{signed_name(rating)} >= 1"})


_AMONG = PickNames("among", "Among", menu=numbers_to_pick)
CREATION_RULE = Layout(
    "rule",
    (),
    kinds={
        "share": Kind(
            "Share out points",
            _among({"share": 6}),
            (Number("share", "Points"), Number("most", "At most", empty="Any"), _AMONG),
        ),
        "assign": Kind(
            "Assign set values",
            _among({"assign": [2, 1, 0]}),
            (Numbers("assign", "Values"), _AMONG),
        ),
        "when": Kind("Pass a test", _new_test, (*when("The test", "Choose…", "never"), NEEDS)),
    },
    kind_of=lambda rule: next((key for key in ("share", "assign", "when") if key in rule), ""),
)
