"""Escapes Markdown so that other programs run no HTML and fetch no picture, and undoes that."""

import re

_ENTITIES = {"<": "&lt;", "!": "&excl;"}
_SIGNS = {entity: sign for sign, entity in _ENTITIES.items()}
_ENTITY = re.compile(r"&((?:amp;)*(?:lt|excl);)")
# A tag, but not <https://an.address>; a picture, but not ![[One of the vault's own]].
_LIVE = r"(<(?=[A-Za-z/!?])(?!https?://[^\s<>]*>)|!(?=\[)(?!\[\[[^\[\]\n]+\]\](?![(\[])))"
_ANYWHERE = re.compile(rf"\\.|{_LIVE}")
# Obsidian's plugins draw fences such as ad-note, so one that names anything is not trusted.
_OUTSIDE_CODE = re.compile(rf"(?ms)\\.|^```\n.*?^```$|(?<!`)`[^`\n]+`(?!`)|{_LIVE}")


def inert(text: str) -> str:
    """Replace each `<` that opens a tag, and each `!` that opens a picture, with an entity."""

    def escape(found: re.Match[str]) -> str:
        return _ENTITIES[found[1]] if found[1] else found[0]

    text = _ENTITY.sub(r"&amp;\1", text)
    # Code shows entities literally, so it is left alone if a real parser agrees that it is code.
    thorough, sparing = _ANYWHERE.sub(escape, text), _OUTSIDE_CODE.sub(escape, text)
    return thorough if sparing == thorough or _is_live(sparing) else sparing


def _is_live(text: str) -> bool:
    # markdown_it is slow to load, and few texts get this far.
    from markdown_it import MarkdownIt

    blocks = MarkdownIt("commonmark").enable("table").parse(text)
    tokens = (each for block in blocks for each in (block, *(block.children or ())))
    return any(each.type in ("html_block", "html_inline", "image") for each in tokens)


def as_typed(text: str) -> str:
    """Undo `inert`."""
    return _ENTITY.sub(lambda found: _SIGNS.get(found[0]) or f"&{found[1][4:]}", text)


def inert_yaml(values: dict[str, object]) -> str:
    """Write front matter that is harmless even to a program that takes it for Markdown."""
    import yaml

    class Dumper(yaml.SafeDumper):
        pass

    def quoting(dumper: Dumper, text: str) -> yaml.ScalarNode:
        style = '"' if "<" in text or "![" in text else None
        return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)

    Dumper.add_representer(str, quoting)
    written = yaml.dump(values, Dumper=Dumper, allow_unicode=True, sort_keys=False, width=10**9)
    return written.replace("<", r"\x3C").replace("![", r"\x21[")
