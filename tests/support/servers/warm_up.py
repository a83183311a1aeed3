"""Importing this does the work that every server would repeat, so that its forks inherit it."""

import gc

from aethertable.games import shipped_games
from aethertable.web.pages.templating import templates

shipped_games()
for name in templates.list_templates(["html"]):
    templates.get_template(name)
gc.freeze()
