"""Markdown files and Obsidian vaults."""
