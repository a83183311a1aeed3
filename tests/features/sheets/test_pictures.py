import base64
import json
import struct
import warnings
import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat

from aethertable import Refusal
from aethertable.engine.table import whole as tables
from aethertable.engine.table.seen import SeenTable
from tests.support.exports import export, read_export
from tests.support.samples.pictures import open_picture, picture
from tests.support.tables import cards, refused


def exported(table, seat):
    return export(SeenTable(table._table, table._table.state.seat(seat)))


def test_a_photo_is_turned_shrunk_and_stripped(table):
    photo, exif = Image.new("RGB", (4_000, 3_000), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 2_000, 3_000))
    exif[0x0112], exif[0x010F] = 6, "xyzzy"  # Its top is at the left, and its maker.
    photo.save(file := BytesIO(), "JPEG", exif=exif, comment="xyzzy", xmp=b"xyzzy")
    table.play("set-picture", seat="Ana", picture=file.getvalue())
    data = table.picture("Vex")
    kept = open_picture(data)
    assert (kept.format, kept.size) == ("WEBP", (1_536, 2_048)) and b"xyzzy" not in data
    assert kept.getpixel((700, 100))[0] > 200 > kept.getpixel((700, 2_000))[0]


@pytest.mark.parametrize(
    ("mode", "colour", "format", "pixel"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", (0, 0, 0, 0)),
        ("I;16", 128 * 256, "PNG", (128, 128, 128)),
        ("CMYK", (0, 0, 0, 0), "JPEG", (255, 255, 255)),
        ("P", 0, "GIF", (0, 0, 0)),
        ("1", 1, "BMP", (255, 255, 255)),
    ],
)
def test_any_kind_of_picture_keeps_its_colour(table, mode, colour, format, pixel):
    table.play("write-card", name="Map", picture=picture(colour, format=format, mode=mode))
    assert open_picture(table.picture("Map")).getpixel((5, 5)) == pytest.approx(pixel, abs=3)


def claiming(side):
    """A small PNG whose header says that it is huge."""
    header = b"IHDR" + struct.pack(">II", side, side) + picture()[24:29]
    return picture()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture()[33:]


@pytest.mark.parametrize(
    ("data", "code", "saying"),
    [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "bad-file", "not a picture"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "bad-file", "not a picture"),
        (b"", "bad-file", "not a picture"),
        (picture(size=(400, 400), format="JPEG")[:900], "bad-file", "cut short"),
        (claiming(10_000), "too-large", "69 million pixels"),
        (claiming(60_000), "too-large", "170 million pixels"),
        (bytes(65 * 2**20), "too-large", "64 MB"),
        ("photo.jpg", "bad-file", "base64"),
        ([picture(), picture()], "invalid", "one file"),
    ],
    ids=range(9),
)
def test_what_is_no_picture_or_too_large_is_refused(table, data, code, saying):
    with refused(table, code, saying):
        table.play("set-picture", on="Vex", picture=data)


def test_damage_anywhere_in_a_picture_gives_a_picture_or_a_refusal(table):
    chance, results = Random(1), set()
    for format in ("JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF") * 40:
        data = bytearray(picture(format=format))
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            results.add(bool(table.preview("set-picture", on="Vex", picture=bytes(data))))
        except Refusal as refusal:
            results.add(refusal.code)
    assert {True, "bad-file"} <= results <= {True, "bad-file", "too-large"}


def test_a_picture_has_its_cards_audience_and_an_earlier_one_stays_hidden(table):
    table.play("write-card", seat="GM", name="Map", secret=True, picture=picture("red"))
    table.play("set-picture", seat="GM", on="Map", picture=picture("blue"))
    digest = cards(table)["Map"]["picture"]
    assert json.loads(exported(table, "Ana"))["pictures"] == {}
    with refused(table, "invalid", "the picture itself"):
        table.play(
            "set-picture", seat="Ana", picture={"pictures": [{"path": "", "digest": digest}]}
        )
    table.play("show-card", seat="GM", card="Map", to="Ana")
    assert list(json.loads(exported(table, "Ana"))["pictures"]) == [digest]
    assert SeenTable(read_export(exported(table, "Ana")), None).picture(digest) == table.picture(
        "Map"
    )
    with pytest.raises(Refusal):
        SeenTable(table._table, table._table.state.seat("Ben")).picture(digest)


def test_an_undo_brings_the_earlier_picture_back(table):
    table.play("set-picture", on="Vex", picture=picture("red"))
    red = table.picture("Vex")
    table.play("set-picture", on="Vex", picture=base64.b64encode(picture("blue")).decode())
    table.play("remove-picture", on="Vex")
    table.play("undo")
    table.play("undo")
    assert table.picture("Vex") == red


def test_a_characters_file_brings_its_picture(table):
    table.play("set-picture", on="Vex", picture=picture())
    table.play("import-character", file=table.export_character("Vex"), name="Twin")
    assert open_picture(table.picture("Twin")).size == (40, 30)


@pytest.mark.parametrize("pictures", [lambda _: {}, lambda held: dict.fromkeys(held, "PHN2Zy8+")])
def test_an_export_whose_picture_was_altered_is_refused(table, pictures):
    table.play("set-picture", on="Vex", picture=picture())
    document = json.loads(exported(table, "GM"))
    document["pictures"] = pictures(document["pictures"])
    with pytest.raises(Refusal, match="picture of move 7"):
        read_export(json.dumps(document).encode())


def test_pictures_count_towards_a_tables_size(table, monkeypatch):
    noise = Image.frombytes("RGB", (200, 200), Random(1).randbytes(120_000))
    noise.save(file := BytesIO(), "PNG")
    monkeypatch.setattr(tables, "MOST_BYTES", table._table.size + 10_000)
    with refused(table, "limit", "with its pictures"):
        table.play("set-picture", on="Vex", picture=file.getvalue())
    table.play("set-picture", on="Vex", picture=picture())


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_is_turned_as_pillow_would(table, orientation):
    photo, exif = Image.new("RGB", (64, 32), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 16, 16))
    exif[0x0112] = orientation
    photo.save(file := BytesIO(), "PNG", exif=exif)
    table.play("set-picture", on="Vex", picture=file.getvalue())
    kept, wanted = (
        open_picture(table.picture("Vex")),
        ImageOps.exif_transpose(open_picture(file.getvalue())),
    )
    assert kept.size == wanted.size
    assert max(ImageStat.Stat(ImageChops.difference(kept, wanted)).mean) < 10


def test_a_photo_with_damaged_exif_is_still_taken(table):
    chance, exif = Random(1), Image.Exif()
    exif[0x0112], exif[0x010F], exif[0x011A] = 6, "Maker", 72.0
    for _ in range(150):
        block = bytearray(exif.tobytes())
        block[chance.randrange(14, len(block))] = chance.randrange(13)
        with warnings.catch_warnings(action="ignore"):
            photo = picture(format="JPEG", exif=bytes(block))
            assert table.preview("set-picture", on="Vex", picture=photo)
