"""What an upgrade works on: an older format's plain JSON, and never today's classes."""

from collections.abc import Callable, Mapping
from typing import Any

Stored = dict[str, Any]

Upgrade = Callable[[Stored, Mapping[str, Stored]], None]
"""Edits one change in place, given each record's fields by id, as they were before it.

Among the fields, `record` is its kind.
"""
