"""A small game file, and one that uses every key of the format."""

from pathlib import Path

LAMPLIGHTERS_PATH = Path(__file__).with_name("lamplighters.toml")
LAMPLIGHTERS = LAMPLIGHTERS_PATH.read_text(encoding="utf-8")
EVERY_KEY = Path(__file__).with_name("every_key.toml").read_text(encoding="utf-8")
BLANKS = Path(__file__).with_name("blanks.toml").read_text(encoding="utf-8")


def game_file(body, top=""):
    """A whole file with these sections. `top` has any more keys that go before them."""
    return f'format = 1\ntitle = "Trial"\n{top}\n{body}'


EVERY_WORD = """format = 1
title = "Xtitle"
blurb = "Xblurb"
credit = "Xcredit"
licence = "Xlicence"
source = "Xsource"
gm = "Xgm"
noun = "Xnoun"
character."Xsection"."Xrating" = { kind = "rating", hint = "Xhint" }
character."Xsection"."Xflag" = { kind = "flag" }
character."Xsection"."Xpick" = { kind = "choice", choices = ["Xone", "Xtwo"], ask = true }
character."Xsection"."Xlist" = { kind = "list", lines = ["Xline"] }
table."Xpanel"."Xclock" = { kind = "clock", segments = 4, vital = true }
cards."Xkind"."Xnumbers"."Xgrit" = { kind = "counter", most = 3 }
templates."Xtemplate".about = "Xabout"
ready."Xready" = {}
reference."Xrule" = { ruling = ["Xruling"], table = [["Xhead"], ["Xcell"]] }
guide = [{ text = "Xstep first" }]
questions.Price = { prompt = "Xprompt", choices = [{ text = "Xyes" }, { text = "Xno" }] }

[moves."Xmove"]
help = "Xhelp"
options."Xoption" = { kind = "choice", choices = ["Xnear", "Xfar"] }
dice."Xroll" = "1d6"
outcomes = [{ text = "Xoutcome", then = [{ say = "Xsaid" }, { ask = "Price" }] }]
"""
