from itertools import product

import pytest

from aethertable.notes.markdown.secret_marks import without_secrets

SECRETS = (
    "%%xyzzy%%",
    "%%\none\n\nxyzzy\n%%",
    "<!-- xyzzy -->",
    "> [!secret]\n> xyzzy",
    "> [!gm]- xyzzy",
    "> [!secret]\n> %%one%%\n> xyzzy",
    "```ad-secret\nxyzzy\n```",
    "~~~ad-spoiler\ntitle: xyzzy\n~~~",
    "```ad-secret\n```python\none\n```\nxyzzy\n```",
)


def prefixed(first, rest):
    return lambda text: first + text.replace("\n", "\n" + rest)


WRAPPERS = {
    "nothing": lambda text: text,
    "a list": lambda text: "- item\n" + prefixed("  ", "  ")(text),
    "a list's first line": prefixed("1. ", "   "),
    "a quotation": prefixed("> ", "> "),
    "a callout": lambda text: "> [!note] Title\n" + prefixed("> ", "> ")(text),
    "an admonition": lambda text: f"````ad-note\nWords\n{text}\n\n````",
    "an admonition with no longer fence": lambda text: f"```ad-note\n{text}\n\n```",
}


@pytest.mark.parametrize(("outer", "inner"), list(product(WRAPPERS, repeat=2)))
def test_a_secret_is_found_however_it_is_nested(outer, inner):
    for secret in SECRETS:
        text = f"Before\n\n{WRAPPERS[outer](WRAPPERS[inner](secret))}\n\nAfter"
        shown, secrets = without_secrets(text)
        assert "xyzzy" not in shown and "xyzzy" in "".join(secrets), text
        assert shown.startswith("Before") and shown.endswith("After"), text


@pytest.mark.parametrize(
    "text",
    [
        "Use `%%` or `<!--` here",
        "```\n%% not a comment %%\n```",
        "```ad-note\n~~~\n<!-- code -->\n~~~\n```",
        "> [!secretary] Minutes",
        "```ad-dmg\n2d6\n```",
    ],
)
def test_code_and_other_callouts_hide_nothing(text):
    assert without_secrets(text) == (text, [])


def test_a_fence_that_is_never_closed_protects_no_secret():
    assert without_secrets("```\ncode %%xyzzy%%") == ("```\ncode", ["xyzzy"])


def test_a_comment_that_outlasts_its_callout_stays_secret():
    shown, secrets = without_secrets("> [!secret]\n> one %%two\n\nxyzzy%% Open")
    assert shown == "Open" and "xyzzy" in secrets[0]
