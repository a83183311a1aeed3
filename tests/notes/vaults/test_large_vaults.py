"""Vaults that are long to read, and zips that are small until they are read."""

import zipfile
from io import BytesIO

import pytest

from aethertable import Refusal
from aethertable.notes.vaults import reader, uploads
from aethertable.notes.vaults.uploads import File


def notes(count, text):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(count):
            archive.writestr(f"{number}.md", text)
    return file.getvalue()


def test_reading_a_vault_tells_how_far_it_has_got():
    told = []
    reader.read_file(File("vault.zip", notes(2, "Salt"), lambda *counts: told.append(counts)))
    assert told == [(0, 2), (1, 2), (2, 2)]


def test_a_zip_of_too_many_words_is_refused_unread():
    with pytest.raises(Refusal, match="over 32 MB of notes"):
        reader.read_file(File("vault.zip", notes(700, "x" * 49_000), pytest.fail))


def test_reading_stops_once_the_notes_fill_their_room(monkeypatch):
    monkeypatch.setattr(uploads, "MOST_TEXT", 10_000)
    told, data = [], notes(9, "🐈" + "x" * 1_000)
    with pytest.raises(Refusal, match="a few folders at a time"):
        reader.read_file(File("vault.zip", data, lambda *counts: told.append(counts)))
    assert told == [(0, 9), (1, 9), (2, 9)]
