from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from aethertable.discord.actions import Button, Look, More, Read, pack, unpack
from aethertable.discord.render.escapes import bold, cut, fixed_width, paragraphs, plain
from aethertable.discord.render.messages import Message, in_menus, split_to_fit
from tests.support.quick import rounds

MARKDOWN = MarkdownIt("commonmark").enable("strikethrough")
SIGNS = st.lists(
    st.sampled_from([*"\\`*_~|<>[]()#-+.:@!1 a", "```", "-# ", "https://a.b", "<@1>", "\n", "🎲"])
).map("".join)


def units(text):
    return len(text.encode("utf-16-le")) // 2


@settings(derandomize=True, max_examples=rounds(300), deadline=None)
@given(SIGNS.filter(str.strip))
def test_text_reads_as_it_was_typed(typed):
    """A real parser finds only text in it. Discord has no lists that begin with "1)"."""
    _, line, _ = MARKDOWN.parse(plain(typed).replace(")", "\\)"))
    assert {each.type for each in line.children} == {"text"}
    read = "".join(each.content for each in line.children)
    assert read.replace("\u200b", "") == " ".join(typed.split())


def test_discords_own_markup_is_only_text():
    assert plain("||spoiler||") == r"\|\|spoiler\|\|"
    assert plain("-# small") == r"\-# small"
    assert plain("<t:0> <#1>") == r"\<t:0\> \<#1\>"
    assert plain(":skull: at 10:30") == r"\:skull: at 10:30"
    assert plain("https://a.b discord.gg/x") == r"https\://a.b discord\.gg/x"
    assert plain("@everyone") == "@\u200beveryone"
    assert bold("a\\") == "**a\\\\**"


def test_code_cannot_be_ended_from_inside():
    (block,) = fixed_width(["a ``` b"])
    assert block.count("`") == 6


def test_a_label_is_never_cut_inside_an_emoji():
    assert cut("🎲" * 50, 80) == "🎲" * 39 + "…"


def test_long_text_is_split_and_none_is_lost():
    text = " ".join(f"*w{number}*" for number in range(700))
    parts = split_to_fit(Message(paragraphs(text)))
    assert len(parts) > 1 and all(units(each.content) <= 2_000 for each in parts)
    assert " ".join(each.content for each in parts).replace("\\", "").split() == text.split()


def test_a_long_message_with_buttons_is_shortened_and_can_be_read_whole():
    lines = paragraphs("🎲 " * 3_000)
    (part,) = split_to_fit(Message(lines, [(Button("Open", Look("1")),)]))
    assert units(part.content) <= 2_000
    assert part.buttons[-1] == Button("Read it all", Read(tuple(lines)))


def test_every_line_of_a_long_menu_can_be_reached():
    picks = [Button(str(number), Look(str(number))) for number in range(60)]
    first, second = in_menus("Open…", picks, most=2)
    *shown, more = first.picks + second.picks
    assert isinstance(more.action, More) and [*shown, *more.action.picks] == picks
    assert unpack(pack([more.action])) == [more.action]
