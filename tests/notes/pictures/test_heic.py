"""HEIC, in which many phones keep their photos."""

from io import BytesIO

import pillow_heif
import pytest
from PIL import Image

from aethertable import Refusal
from aethertable.notes.pictures.encode import prepared
from tests.support.samples.colour_profiles import IN_P3, IN_SRGB, display_p3
from tests.support.samples.pictures import open_picture


def heic(image, **options):
    pillow_heif.from_pillow(image).save(file := BytesIO(), quality=95, **options)
    return file.getvalue()


def test_a_heic_photo_is_turned_once_and_stripped():
    photo, exif = Image.new("RGB", (130, 66), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 65, 66))
    exif[0x0112], exif[0x010F] = 6, "xyzzy"
    data = prepared(heic(photo, exif=exif.tobytes()))
    kept = open_picture(data)
    assert kept.size == (66, 130) and b"xyzzy" not in data
    assert kept.getpixel((30, 10))[0] > 200 > kept.getpixel((30, 120))[0]


@pytest.mark.parametrize("space", [{"icc_profile": display_p3()}, {"color_primaries": 12}])
def test_one_in_display_p3_keeps_its_colours(space):
    kept = open_picture(prepared(heic(Image.new("RGB", (64, 64), IN_P3), **space)))
    assert kept.getpixel((10, 10)) == pytest.approx(IN_SRGB, abs=4)


def test_one_of_ten_bits_and_one_with_transparency_are_taken():
    deep = open_picture(prepared(heic(Image.new("I;16", (64, 64), 128 * 256))))
    clear = open_picture(prepared(heic(Image.new("RGBA", (64, 64), (255, 0, 0, 128)))))
    assert deep.getpixel((10, 10)) == pytest.approx((128, 128, 128), abs=4)
    assert clear.getpixel((10, 10)) == pytest.approx((255, 0, 0, 128), abs=4)


def test_one_that_is_cut_short_is_refused():
    with pytest.raises(Refusal, match="cut short"):
        prepared(heic(Image.effect_noise((256, 256), 60).convert("RGB"))[:-2_000])
