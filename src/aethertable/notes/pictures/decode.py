"""Decodes a picture in bounded memory. A picture that needs more is refused from its header."""

import math
import struct
import warnings
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO

import pillow_heif
from PIL import Image, UnidentifiedImageError
from PIL.Image import Resampling, Transpose
from PIL.JpegImagePlugin import JpegImageFile

from aethertable.notes.pictures.colours import in_srgb
from aethertable.refusal import Refusal

MOST_MEMORY = 280 * 10**6
"""The limit in bytes for one picture and its file."""
MOST_PIXELS = 170_000_000
LONGEST_SIDE = 2**16

# What each decoder holds at its peak for one pixel, by benchmarks/memory.py.
_BYTES_A_PIXEL = {"PNG": 4, "GIF": 4, "BMP": 4, "JPEG": 4, "WEBP": 16.3, "AVIF": 20, "HEIF": 18}
_PHONE_HEIC_BYTES_A_PIXEL = {8: 4.8, 10: 8.0}
"""By bit depth. A phone's HEIC has no transparency, and its colour is subsampled 4:2:0."""
_PIXELS_A_BAND = 2**19
_ORIENTATION = 0x0112
_TURNS: dict[object, Transpose] = {
    2: Transpose.FLIP_LEFT_RIGHT,
    3: Transpose.ROTATE_180,
    4: Transpose.FLIP_TOP_BOTTOM,
    5: Transpose.TRANSPOSE,
    6: Transpose.ROTATE_270,
    7: Transpose.TRANSVERSE,
    8: Transpose.ROTATE_90,
}

_Size = tuple[int, int]
_Rows = Callable[[int, int], Image.Image]
"""A function that returns a picture's rows from `top` up to `bottom`."""

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def opened(data: bytes, name: str) -> Image.Image:
    """Open a picture, reading only its header. `name` is used in refusals."""
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            # An AVIF file can also pass for HEIF, so the order matters.
            image = Image.open(BytesIO(data), formats=list(_BYTES_A_PIXEL))
    except Image.DecompressionBombError:
        raise _too_many_pixels(name, MOST_PIXELS) from None
    except UnidentifiedImageError:
        fault = f"{name} is not a picture in JPEG, HEIC, PNG, WebP, GIF, AVIF or BMP."
        raise Refusal("bad-file", fault) from None
    if max(image.size) > LONGEST_SIDE:
        raise Refusal("too-large", f"{name} is over {LONGEST_SIDE:,} pixels long.")
    return image


def _too_many_pixels(name: str, most: float) -> Refusal:
    fault = f"{name} has over {int(most / 10**6)} million pixels, the most for its format"
    return Refusal("too-large", f"{fault}; send a smaller copy.")


def shrunk(data: bytes, side: int, name: str) -> Image.Image:
    """Decode a picture: upright, in sRGB, and no longer than `side`."""
    with opened(data, name) as image:
        pixels, scale = image.width * image.height, min(1, side / max(image.size))
        size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
        bytes_a_pixel = _scan_bytes_a_pixel(image, data)
        # A JPEG can be decoded at a half, a quarter or an eighth of its size.
        image.draft(None, size)
        bytes_a_pixel += _bytes_a_pixel(image) * image.width * image.height / pixels
        # Decoders other than Pillow's own take a copy of the file, or two.
        copies = 3 if image.format in ("WEBP", "AVIF", "HEIF") else 1
        most = min(MOST_PIXELS, (MOST_MEMORY - copies * len(data)) / bytes_a_pixel)
        if pixels > most:
            raise _too_many_pixels(name, most)
        small = _resized(*_decoded(image, data), size)
        turn, profile = _orientation_fix(image), image.info.get("icc_profile")
        # The whole picture leaves memory before the small one is copied.
        image.close()
    small = in_srgb(small, profile, data)
    return small if turn is None else small.transpose(turn)


def _bytes_a_pixel(image: Image.Image) -> float:
    if (image.format, image.mode, image.info.get("chroma")) == ("HEIF", "RGB", 420):
        return _PHONE_HEIC_BYTES_A_PIXEL.get(image.info["bit_depth"], _BYTES_A_PIXEL["HEIF"])
    return _BYTES_A_PIXEL["JPEG" if isinstance(image, JpegImageFile) else str(image.format)]


def _scan_bytes_a_pixel(image: Image.Image, data: bytes) -> float:
    """Return the extra bytes per pixel of a JPEG in several scans, however small it is decoded."""
    if not isinstance(image, JpegImageFile):
        return 0
    # This reads to the end of the first scan's header, which lists that scan's channels.
    with JpegImageFile(file := BytesIO(data)):
        channels, end = len(image.layer), file.tell()
    has_all = data[end - 8 - 2 * channels : end].startswith(b"\xff\xda")
    if has_all and not image.info.get("progressive"):
        return 0
    samples = [across * down for _, across, down, _ in image.layer]
    return 2 * sum(samples) / max(1, *samples)


def _decoded(image: Image.Image, data: bytes) -> tuple[_Rows, _Size]:
    if image.format != "HEIF":
        image.load()
        return lambda top, bottom: image.crop((0, top, image.width, bottom)), image.size
    # Pillow would hold a second copy, for which a phone's 48 million pixels leave no room.
    heif = pillow_heif.open_heif(data, remove_stride=False)
    pixels, stride = memoryview(heif.data), heif.stride

    def rows(top: int, bottom: int) -> Image.Image:
        band, size = bytes(pixels[top * stride : bottom * stride]), (heif.size[0], bottom - top)
        return Image.frombytes(heif.mode, size, band, "raw", heif.mode, stride)

    return rows, heif.size


def _resized(rows: _Rows, whole: _Size, size: _Size) -> Image.Image:
    """Resize one band at a time, because Pillow would copy the whole picture to change its mode."""
    step = whole[1] / size[1]
    # The filter reads this far beyond a band's own rows.
    margin = 2 * step + 1
    tall = max(1, int(_PIXELS_A_BAND / whole[0] / step))
    small = Image.new(_in_resizable_mode(rows(0, 1)).mode, size)
    for at in range(0, size[1], tall):
        count = min(tall, size[1] - at)
        start, end = at * step, min((at + count) * step, whole[1])
        top, bottom = max(0, int(start - margin)), min(whole[1], math.ceil(end + margin))
        box = (0, start - top, whole[0], end - top)
        band = _in_resizable_mode(rows(top, bottom))
        small.paste(band.resize((size[0], count), Resampling.BICUBIC, box), (0, at))
    return small


def _in_resizable_mode(image: Image.Image) -> Image.Image:
    """Convert to an eight-bit mode whose values can be averaged."""
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda grey: grey / 256).convert("L")
    if image.mode in ("L", "LA"):
        return image.convert("LA" if image.has_transparency_data else "L")
    if image.mode == "CMYK":
        return image
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _orientation_fix(image: Image.Image) -> Transpose | None:
    """Find the turn that makes a picture upright. Pillow's `exif_transpose` fails on odd tags."""
    with suppress(KeyError, TypeError, struct.error, SyntaxError):
        return _TURNS[image.getexif()[_ORIENTATION]]
    return None
