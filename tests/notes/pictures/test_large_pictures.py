"""Photos as cameras make them, and pictures that are small until they are decoded."""

import struct
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops, ImageFile

from aethertable import Refusal
from aethertable.notes.pictures import decode
from aethertable.notes.pictures.encode import prepared
from tests.support.samples.pictures import open_picture, picture


def jpeg_claiming(width, height, format="JPEG", **options):
    data = bytearray(picture(format=format, **options))
    at = data.index(b"\xff\xc2" if options.get("progressive") else b"\xff\xc0") + 5
    data[at : at + 4] = struct.pack(">HH", height, width)
    return bytes(data)


def webp_claiming(side):
    data = bytearray(picture(format="WEBP", lossless=True))
    data[21:25] = struct.pack("<I", (side - 1) | (side - 1) << 14)
    return bytes(data)


def test_a_jpeg_of_108_million_pixels_is_taken():
    assert open_picture(prepared(jpeg_claiming(12_000, 9_000))).size == (2_048, 1_536)


def test_so_is_one_that_holds_a_second_picture_as_a_phones_often_does():
    data = jpeg_claiming(
        12_000, 9_000, "MPO", save_all=True, append_images=[open_picture(picture())]
    )
    assert open_picture(prepared(data)).size == (2_048, 1_536)


@pytest.mark.parametrize(
    ("make", "saying"),
    [
        (lambda: webp_claiming(8_900), "over 17 million pixels"),
        (lambda: jpeg_claiming(12_000, 9_000, progressive=True), "over 8. million pixels"),
        (lambda: jpeg_claiming(60_000, 60_000), "over 170 million pixels"),
        (lambda: picture(size=(1, 70_000)), "65,536 pixels long"),
    ],
)
def test_what_would_take_too_much_memory_is_refused_undecoded(monkeypatch, make, saying):
    data = make()
    monkeypatch.setattr(decode, "_decoded", pytest.fail)
    with pytest.raises(Refusal, match=saying):
        prepared(data)


def test_a_machine_that_runs_out_of_memory_says_so(monkeypatch):
    def fail(_):
        raise MemoryError

    data = picture()
    monkeypatch.setattr(ImageFile.ImageFile, "load", fail)
    with pytest.raises(Refusal, match="too little memory"):
        prepared(data)


def test_shrinking_in_bands_leaves_no_seam(monkeypatch):
    noise = Image.frombytes("RGB", (301, 203), Random(1).randbytes(301 * 203 * 3))
    noise.save(file := BytesIO(), "PNG")
    monkeypatch.setattr(decode, "_PIXELS_A_BAND", 5_000)
    small = decode.shrunk(file.getvalue(), 90, "Noise")
    apart = ImageChops.difference(small, noise.resize((90, 61)))
    assert max(most for _, most in apart.getextrema()) <= 1
