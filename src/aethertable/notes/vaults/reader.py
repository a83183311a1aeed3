"""Reads Markdown files, pictures, and whole vaults of them, from a zip or a folder."""

import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from io import BytesIO, FileIO
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from aethertable.notes.pictures import encode
from aethertable.notes.vaults import note_files, uploads
from aethertable.notes.vaults.uploads import File, ParsedUpload
from aethertable.refusal import Refusal
from aethertable.text.phrases import printable, quoted

MOST_UNPACKED = 2 * uploads.MOST_BYTES
_CSV = (".csv", ".tsv")
_TEXT = (".md", ".markdown", ".txt", "", *_CSV)
_SYSTEM_FILES = ("Icon\r", "Thumbs.db", "desktop.ini")
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)
_Progress = Callable[[int, int], None]


class _Member(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes]]


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def read_file(file: File) -> ParsedUpload:
    if _suffix(file.name) == ".zip" or (not file.name and file.data.startswith(b"PK\x03\x04")):
        return _read_zip(file)
    return _read_one(file, in_vault=False)


def _read_one(file: File, in_vault: bool) -> ParsedUpload:
    if _suffix(file.name) in encode.SUFFIXES:
        return uploads.read_picture(file)
    if _suffix(file.name) not in _TEXT:
        raise _unknown_kind(file)
    if _suffix(file.name) in _CSV:
        return note_files.read_csv(file)
    return note_files.read_note(file, in_vault)


def _unknown_kind(file: File) -> Refusal:
    return Refusal("bad-file", f"{file.called} is neither Markdown nor a picture.")


def _read_zip(file: File) -> ParsedUpload:
    if len(file.data) > uploads.MOST_BYTES:
        raise NOTES.too_large(file)
    try:
        archive = _archive(file.data)
    except _BAD_ZIP:
        raise Refusal("bad-file", f"{file.called} is not a whole zip file.") from None
    members = [
        _Member(each.filename.replace("\\", "/"), each.file_size, partial(_open, archive, each))
        for each in archive.infolist()
        if not each.filename.endswith(("/", "\\"))
    ]
    return _read_vault(members, file.called, file.progress)


def _archive(data: bytes) -> zipfile.ZipFile:
    """Open a zip. A Mac writes names in UTF-8 and Windows in cp850, and neither says which."""
    try:
        return zipfile.ZipFile(BytesIO(data), metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(BytesIO(data), metadata_encoding="cp850")


def _open(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    """Open a member. Rare methods are refused, since zipfile unpacks them in unbounded memory."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        fault = f"{quoted(member.filename)} is packed in an unusual way; make an ordinary zip."
        raise Refusal("bad-file", fault)
    return archive.open(member)


def read_folder(folder: Path) -> ParsedUpload:
    members = [
        _Member(path.relative_to(folder).as_posix(), path.stat().st_size, partial(FileIO, path))
        for path in folder.rglob("*")
        if path.is_file()
    ]
    return _read_vault(members, str(folder), lambda done, total: None)


def _is_a_note_or_attachment(name: str) -> bool:
    hidden = any(part[:1] == "." and part not in (".", "..") for part in name.split("/"))
    return not (hidden or "__MACOSX/" in name or name.rpartition("/")[2] in _SYSTEM_FILES)


def _is_a_template(name: str) -> bool:
    folders = (part.lower().strip("_z0123456789 .-") for part in name.split("/")[:-1])
    return "templates" in folders and _suffix(name) not in encode.SUFFIXES


def _read_vault(members: Sequence[_Member], called: str, progress: _Progress) -> ParsedUpload:
    wanted = (each for each in members if _is_a_note_or_attachment(each.name))
    members = sorted(wanted, key=lambda each: each.name)
    if len(members) > uploads.MOST_FILES:
        raise Refusal("too-large", f"{called} holds more than {uploads.MOST_FILES:,} files.")
    if sum(each.size for each in members if _is_readable(each)) > MOST_UNPACKED:
        raise Refusal("too-large", f"{called} holds over {MOST_UNPACKED // 2**20} MB unpacked.")
    notes = (each.size for each in members if _suffix(each.name) in _TEXT)
    if sum(size for size in notes if size <= note_files.MOST_BYTES) > uploads.MOST_TEXT:
        raise uploads.too_much_text(f"{called} holds")
    try:
        return uploads.combine_uploads(_read_members(members, progress))
    except MemoryError:
        fault = f"This machine has too little memory free to read {called}"
        raise Refusal("too-large", f"{fault}; import a few folders at a time.") from None


def _read_members(members: Sequence[_Member], progress: _Progress) -> Iterator[ParsedUpload]:
    for done, member in enumerate(members):
        progress(done, len(members))
        yield _read_member(member)
    progress(len(members), len(members))


def _is_readable(member: _Member) -> bool:
    return _suffix(member.name) in (*_TEXT, *encode.SUFFIXES)


def _read_member(member: _Member) -> ParsedUpload:
    """Read one file of a vault. A bad file is reported, and does not stop the rest."""
    file = File(member.name, b"")
    if _is_a_template(member.name):
        return ParsedUpload(passed_over=(printable(member.name.rpartition("/")[2][:200]),))
    try:
        if not _is_readable(member):
            raise _unknown_kind(file)
        most = note_files.MOST_BYTES if _suffix(member.name) in _TEXT else encode.MOST_BYTES
        with member.open() as opened:
            data = opened.read(min(member.size, most) + 1)
        return _read_one(File(member.name, data), in_vault=True)
    except Refusal as refusal:
        return ParsedUpload(left_out=(refusal.message,))
    except _BAD_ZIP:
        return ParsedUpload(left_out=(f"{file.called} is damaged, or locked with a password.",))


def _pasted(text: str) -> File:
    return File("", text.encode(errors="replace"))


NOTES = uploads.UploadParser(read_file, _pasted, uploads.MOST_BYTES, read_folder)
