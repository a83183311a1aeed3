"""What commands write: over nothing by accident, and with no secret unless it is asked for."""

import json
import os
import stat
import threading
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from aethertable import Refusal
from aethertable.cli.common import write_file
from aethertable.store.db.upgrade import open_database

WRITERS = [
    ("backup",),
    ("export", "Night"),
    ("export", "Night", "--notebook"),
    ("export", "Night", "--character", "Dusk"),
    ("export", "Night", "--list", "spells"),
    ("odds", "2d6", "--svg"),
    ("odds", "wands", "roll", "--pool", "2", "--svg"),
]


@pytest.fixture(autouse=True)
def night(cli):
    cli("new", "seacat", "Night", "--player", "GM")
    cli("do", "Night", "create-character", "--name", "Dusk", "--as", "Ben")


@pytest.fixture
def secrets(cli):
    for move in (
        ("note", "--text", "xyzzy note"),
        ("add-clock", "--name", "xyzzy clock", "--segments", 4),
        ("add-counter", "--on", "Dusk", "--name", "xyzzy counter"),
        ("write-field", "--on", "Dusk", "--name", "Curse", "--text", "xyzzy text"),
        ("write-card", "--name", "xyzzy card", "--text", "A foe", "--pin"),
    ):
        cli("do", "Night", *move, "--secret", "--as", "GM")
    cli("do", "Night", "note", "--text", "plugh", "--secret", "--as", "Ben")


def text_of(file):
    if not zipfile.is_zipfile(file):
        return file.read_text("utf-8")
    with zipfile.ZipFile(file) as archive:
        return "\n".join(archive.read(name).decode() for name in archive.namelist())


def is_private(file):
    return stat.S_IMODE(file.stat().st_mode) == 0o600


@pytest.mark.parametrize("command", WRITERS, ids=" ".join)
def test_a_file_is_replaced_only_by_force(cli, tmp_path, command):
    (file := tmp_path / "precious").write_bytes(b"A year of play")
    assert "--force" in cli(*command, file, status=1)
    assert file.read_bytes() == b"A year of play"
    cli(*command, file, "--force")
    assert file.read_bytes() != b"A year of play"


@pytest.mark.parametrize("command", [*WRITERS[:2], *WRITERS[-2:]], ids=" ".join)
def test_nothing_replaces_the_database_by_any_name(cli, sqlite, tmp_path, command):
    (tmp_path / "soft").symlink_to(sqlite)
    (tmp_path / "soft log").symlink_to(f"{sqlite}-wal")
    (tmp_path / "hard").hardlink_to(sqlite)
    (tmp_path / "folder").symlink_to(tmp_path)
    with closing(open_database(str(tmp_path / "a server's"))):
        for name in (
            *("tables.sqlite", "tables.sqlite-wal", "tables.sqlite-shm", "tables.sqlite-journal"),
            *("soft", "soft log", "hard", "folder/tables.sqlite", "none/../tables.sqlite"),
            *("a server's", "a server's-wal"),
        ):
            assert "the database itself" in cli(*command, tmp_path / name, "--force", status=1)
    assert "Dusk" in cli("show", "Night")


def test_a_write_that_fails_halfway_leaves_the_old_file_and_nothing_else(tmp_path):
    def chunks():
        yield b"Half"
        raise OSError(28, "No space left on device")

    (folder := tmp_path / "out").mkdir()
    (folder / "old").write_bytes(b"Whole")
    for name in ("old", "new"):
        with pytest.raises(Refusal, match="No space left"):
            write_file(folder / name, chunks(), force=True, private=False)
    assert {each.name: each.read_bytes() for each in folder.iterdir()} == {"old": b"Whole"}


def test_a_file_that_appears_during_a_write_is_not_replaced(tmp_path):
    def chunks():
        (tmp_path / "new").write_bytes(b"Theirs")
        yield b"Ours"

    with pytest.raises(Refusal, match="exists"):
        write_file(tmp_path / "new", chunks(), force=False, private=False)
    assert (tmp_path / "new").read_bytes() == b"Theirs"


def test_a_pipe_is_written_to(cli, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    read = []
    reader = threading.Thread(target=lambda: read.append(pipe.read_bytes()), daemon=True)
    reader.start()
    cli("export", "Night", pipe, "--character", "Dusk")
    reader.join()
    assert json.loads(read[0])["sheet"]["name"] == "Dusk"


@pytest.mark.parametrize(("name", "saying"), [(".", "folder"), ("no/such", "No such")])
def test_a_path_that_cannot_be_a_file_is_named(cli, tmp_path, name, saying):
    assert saying in cli("export", "Night", tmp_path / name, "--force", status=1)


@pytest.mark.parametrize("part", [("--notebook",), ("--character", "Dusk")], ids=" ".join)
def test_a_part_of_a_table_is_the_version_to_share_and_says_so(cli, secrets, tmp_path, part):
    file = tmp_path / "part"
    assert "Secrets were left out" in cli("export", "Night", file, *part)
    assert "version to share" in text_of(file) and "xyzzy" not in text_of(file)
    assert "left out" not in cli("export", "Night", file, *part, "--secrets", "--force")
    assert "xyzzy text" in text_of(file) and is_private(file)
    cli("export", "Night", file, *part, "--secrets", "--force", "--as", "Ben")
    assert "xyzzy" not in text_of(file)


def test_a_whole_table_stays_whole_and_private(cli, secrets, tmp_path):
    assert cli("export", "Night", file := tmp_path / "whole", "--json")["complete"]
    assert "xyzzy note" in text_of(file) and "plugh" in text_of(file) and is_private(file)


def test_the_journal_to_share_does_not_tell_whether_there_are_secrets(cli, request):
    before = cli("journal", "Night", "--json")
    request.getfixturevalue("secrets")
    assert not before["secrets_left_out"] and "version to share" in before["markdown"]
    for reader in ((), ("--as", "GM"), ("--as", "Ben")):
        assert cli("journal", "Night", *reader, "--json") == before | {"secrets_left_out": True}


def test_each_secret_in_a_journal_or_a_vault_is_marked(cli, secrets, tmp_path):
    cli("export", "Night", tmp_path / "vault", "--notebook", "--secrets")
    for text in (cli("journal", "Night", "--secrets"), text_of(Path(tmp_path, "vault"))):
        for secret in ("xyzzy clock 0/4", "xyzzy counter 0", "xyzzy text", "xyzzy card"):
            assert f"{secret} (secret)" in text
        assert "*(Secret)* GM notes:\n\n> xyzzy note" in text
    own = cli("journal", "Night", "--secrets", "--as", "Ben")
    assert "plugh" in own and "xyzzy" not in own
