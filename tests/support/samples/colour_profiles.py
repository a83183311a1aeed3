"""A colour space wider than sRGB, as phones use."""

import struct

# What a screen in sRGB shows for this colour of Display P3, by CSS Color 4's conversion.
IN_P3, IN_SRGB = (200, 100, 50), (215, 93, 31)


def display_p3():
    """Build Display P3's ICC profile from the primaries and curve in the ICC's registry."""

    def numbers(*values):
        return b"".join(struct.pack(">i", round(each * 65_536)) for each in values)

    white = numbers(0.9642, 1, 0.8249)
    tags = {
        b"wtpt": b"XYZ \0\0\0\0" + white,
        b"rXYZ": b"XYZ \0\0\0\0" + numbers(0.5151, 0.2412, -0.0011),
        b"gXYZ": b"XYZ \0\0\0\0" + numbers(0.2920, 0.6922, 0.0419),
        b"bXYZ": b"XYZ \0\0\0\0" + numbers(0.1571, 0.0666, 0.7841),
    }
    curve = b"para\0\0\0\0\0\3\0\0" + numbers(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
    tags |= dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), curve)
    index, at = struct.pack(">I", len(tags)), 132 + 12 * len(tags)
    for name, data in tags.items():
        index += name + struct.pack(">II", at, len(data))
        at += len(data)
    header = struct.pack(">I4xI12s12x4s28x", at, 0x04000000, b"mntrRGB XYZ ", b"acsp") + white
    return header.ljust(128, b"\0") + index + b"".join(tags.values())
