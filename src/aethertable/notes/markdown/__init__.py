"""The parts of a Markdown text: sections, links and secrets."""
