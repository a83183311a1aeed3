"""Pictures. What is kept and served is always our own encoding, and never the bytes that came."""

import hashlib
import struct
import warnings
from contextlib import suppress
from io import BytesIO
from typing import TYPE_CHECKING

from aethertable.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_BYTES = 32 * 2**20
MOST_PIXELS = 80_000_000
LONGEST_SIDE = 2_048
MOST_KEPT = 2**20
"""Of bytes, once it is encoded again."""
THUMBNAIL_SIDE = 160
MEDIA_TYPE = "image/webp"
SUFFIXES = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".gif", ".avif", ".bmp", ".heic", ".svg")
"""Those of files that are meant as pictures, whether or not they can be read."""
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
_ORIENTATION = 0x0112
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError)
_MOST_THUMBNAILS = 1_000
_thumbnails: dict[str, bytes] = {}


def digest_of(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()[:30]


def prepared(data: bytes, name: str = "That file") -> bytes:
    """Upright, shrunk, and with none of its metadata."""
    if len(data) > MOST_BYTES:
        raise Refusal(
            "too-large", f"{name} is over {MOST_BYTES // 2**20} MB, the most for a picture."
        )
    try:
        with _opened(data, name) as image:
            image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            return _encoded(_upright(image))
    except _DAMAGE:
        raise Refusal("bad-file", f"{name} is a damaged picture, or one cut short.") from None


def _opened(data: bytes, name: str) -> "Image":
    """Only its header has been read."""
    # Pillow is slow to load, and most commands have no use for it.
    from PIL import Image, UnidentifiedImageError

    most = f"{MOST_PIXELS // 10**6} million pixels"
    too_many = Refusal("too-large", f"{name} has over {most}, the most for a picture.")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise too_many from None
    except UnidentifiedImageError:
        fault = f"{name} is not a picture in JPEG, PNG, WebP, GIF, AVIF or BMP."
        if data[4:11] == b"ftyphei":
            fault = f"{name} is in HEIC, which cannot be read; export it as JPEG."
        raise Refusal("bad-file", fault) from None
    if image.width * image.height > MOST_PIXELS:
        raise too_many
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda grey: grey / 256).convert("L")
    # These can only be shrunk coarsely as they are.
    return image.convert("RGBA") if image.mode in ("P", "1") else image


def _upright(image: "Image") -> "Image":
    """Pillow's own way also rewrites the rest of the EXIF, and fails on a camera's odd tags."""
    from PIL.Image import Transpose

    turns: dict[object, Transpose] = {
        2: Transpose.FLIP_LEFT_RIGHT,
        3: Transpose.ROTATE_180,
        4: Transpose.FLIP_TOP_BOTTOM,
        5: Transpose.TRANSPOSE,
        6: Transpose.ROTATE_270,
        7: Transpose.TRANSVERSE,
        8: Transpose.ROTATE_90,
    }
    with suppress(KeyError, TypeError, struct.error, SyntaxError):
        return image.transpose(turns[image.getexif()[_ORIENTATION]])
    return image


def _encoded(image: "Image") -> bytes:
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.info.clear()
    while True:
        image.save(file := BytesIO(), "WEBP", quality=80, method=2)
        if file.tell() <= MOST_KEPT:
            return file.getvalue()
        image.thumbnail((image.width * 3 // 4 + 1, image.height * 3 // 4 + 1))


def thumbnail(picture: bytes) -> bytes:
    """It is remembered by the picture's digest, so that the picture itself can leave memory."""
    digest = digest_of(picture)
    if len(_thumbnails) >= _MOST_THUMBNAILS:
        _thumbnails.clear()
    small = _thumbnails[digest] = _thumbnails.get(digest) or _square(picture)
    return small


def _square(picture: bytes) -> bytes:
    from PIL import ImageOps

    try:
        with _opened(picture, "That") as image:
            return _encoded(ImageOps.fit(image, (THUMBNAIL_SIDE,) * 2, centering=(0.5, 0.3)))
    except _DAMAGE:
        raise Refusal("bad-file", "That picture is damaged.") from None


def is_as_kept(digest: str, picture: bytes) -> bool:
    """Whether a picture from an export is within what `prepared` gives."""
    if len(picture) > MOST_KEPT or digest != digest_of(picture):
        return False
    try:
        with _opened(picture, "") as image:
            bare = not image.info.keys() & {"exif", "xmp"}
            return bare and image.format == "WEBP" and max(image.size) <= LONGEST_SIDE
    except (Refusal, *_DAMAGE):
        return False
