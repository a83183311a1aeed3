"""Pages and dialogs, with their templates, styles and scripts."""
