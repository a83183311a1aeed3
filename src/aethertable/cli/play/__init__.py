"""Guided play: a whole evening from one terminal, with menus."""
