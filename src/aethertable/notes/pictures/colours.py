"""Converts a picture to sRGB, which browsers assume for a picture that names no colour space."""

import math
import re
from contextlib import suppress
from functools import cache
from io import BytesIO

from PIL import Image, ImageCms, ImageFilter

# HEIC, AVIF and PNG may give no profile, but numbers for their primaries and curve (ITU-T H.273).
_NUMBERED = re.compile(rb"colrnclx\0(.)\0(.)|\0\0\0\x04cICP(.)(.)", re.DOTALL)
_HEADER = 2**16
_BT2020, _DISPLAY_P3 = 9, 12
_PQ, _HLG = 16, 18
_TO_SRGB = {
    _DISPLAY_P3: ((1.2249, -0.2249, 0.0), (-0.0421, 1.0421, 0.0), (-0.0196, -0.0786, 1.0982)),
    _BT2020: ((1.6605, -0.5876, -0.0729), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1188)),
}


def in_srgb(image: Image.Image, profile: bytes | None, file: bytes) -> Image.Image:
    """Convert to sRGB, in mode RGB or RGBA. `profile` is the ICC profile of the source `file`."""
    colours = image.convert({"LA": "L", "RGBA": "RGB"}.get(image.mode, image.mode))
    if profile:
        # A browser too passes over a profile that is damaged, or is for another mode.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            source = BytesIO(profile)
            colours = ImageCms.profileToProfile(colours, source, srgb, outputMode="RGB") or colours
    elif found := _NUMBERED.search(file, 0, _HEADER):
        primaries, curve = b"".join(found.groups(b""))
        if primaries in _TO_SRGB:
            colours = colours.convert("RGB").filter(_lookup_table(primaries, curve))
    colours = colours.convert("RGB")
    if image.mode in ("LA", "RGBA"):
        colours.putalpha(image.getchannel("A"))
    return colours


@cache
def _lookup_table(primaries: int, curve: int) -> ImageFilter.Color3DLUT:
    def converted(*signals: float) -> tuple[float, ...]:
        light = [_light(each, curve) for each in signals]
        mixed = (sum(a * b for a, b in zip(row, light, strict=True)) for row in _TO_SRGB[primaries])
        return tuple(_srgb_signal(min(max(each, 0), 1)) for each in mixed)

    return ImageFilter.Color3DLUT.generate(33, converted)


def _light(signal: float, curve: int) -> float:
    """Convert a signal to linear light. White paper is 1, and HDR goes higher (ITU-R BT.2408)."""
    if curve == _PQ:
        root = math.pow(signal, 1 / 78.84375)
        share = max(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)
        return math.pow(share, 1 / 0.1593017578125) * 10_000 / 203
    if curve == _HLG:
        high = (math.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        return (signal * signal / 3 if signal <= 0.5 else high) / 0.265
    return signal / 12.92 if signal <= 0.04045 else math.pow((signal + 0.055) / 1.055, 2.4)


def _srgb_signal(light: float) -> float:
    return 12.92 * light if light <= 0.0031308 else 1.055 * math.pow(light, 1 / 2.4) - 0.055
