"""Vaults that are long to read, and zips that are small until they are read."""

import zipfile
from io import BytesIO

from aethertable.notes import vaults
from aethertable.notes.parcels import File


def notes(count, text):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(count):
            archive.writestr(f"{number}.md", text)
    return file.getvalue()


def test_reading_a_vault_tells_how_far_it_has_got():
    told = []
    vaults.read_file(File("vault.zip", notes(2, "Salt"), lambda *counts: told.append(counts)))
    assert told == [(0, 2), (1, 2), (2, 2)]
