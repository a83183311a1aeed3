"""Descriptions of panels, forms and guide steps, which every client draws in its own way."""
