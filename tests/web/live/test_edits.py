from hypothesis import given, settings
from hypothesis import strategies as st

from aethertable.web.live.edits import line_edits
from tests.support.live_page import apply_edits
from tests.support.quick import rounds

texts = st.lists(st.sampled_from(["", "<p>", "</p>", "🌲", "a", "b", "c"])).map("\n".join)
pieces = st.lists(texts, min_size=1, max_size=3).map(tuple)


@settings(derandomize=True, max_examples=rounds(300), deadline=None)
@given(pieces, pieces)
def test_edits_lead_from_any_text_to_any_other(was, now):
    assert apply_edits("\n".join(was), line_edits(was, now)) == "\n".join(now)


def test_only_a_changed_line_is_spelled_out():
    assert line_edits(("a\nb\nc", "d"), ("a\nB\nc", "d")) == [(0, 1), "B", (2, 4)]
