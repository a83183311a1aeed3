"""The HTML pages and dialogs, with their templates, styles and scripts."""
