"""Photos with more colours than sRGB has."""

import pytest
from PIL.PngImagePlugin import PngInfo

from aethertable.notes.pictures.encode import prepared
from tests.support.samples.colour_profiles import IN_P3, IN_SRGB, display_p3
from tests.support.samples.pictures import open_picture, picture


def numbered_png(colour, primaries, curve):
    chunks = PngInfo()
    chunks.add(b"cICP", bytes([primaries, curve, 0, 1]))
    return picture(colour, pnginfo=chunks)


def middle(data):
    return open_picture(prepared(data)).getpixel((10, 10))


@pytest.mark.parametrize(
    "make",
    [
        lambda: picture(IN_P3, format="JPEG", icc_profile=display_p3(), quality=95),
        lambda: picture((*IN_P3, 128), mode="RGBA", icc_profile=display_p3()),
        lambda: numbered_png(IN_P3, 12, 13),
        lambda: picture(IN_SRGB, format="JPEG", icc_profile=b"damaged", quality=95),
    ],
)
def test_a_wide_gamut_photo_keeps_its_colours(make):
    assert middle(make())[:3] == pytest.approx(IN_SRGB, abs=4)


@pytest.mark.parametrize("curve", [16, 18], ids=["PQ", "HLG"])
def test_a_grey_card_in_high_dynamic_range_is_a_middle_grey(curve):
    """ITU-R BT.2408 puts an 18% card at 38% of either signal. In sRGB it is 118."""
    shown = middle(numbered_png((round(255 * 0.38),) * 3, 9, curve))
    assert shown == pytest.approx((118,) * 3, abs=20)
