"""The bar's logo. Its file may be missing, huge, straight from a camera, or no picture at all."""

import os
import warnings
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from firmware.errors import MoesError
from firmware.text import quoted

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_BYTES = 16 * 1024 * 1024
MAX_MEGAPIXELS = 13  # that are held in memory at once. A JPEG shrinks as it is read, so it may be larger
KEPT_SIDE = 1024


class Logo(NamedTuple):
    """An upright picture of at most `KEPT_SIDE` pixels a side, without a camera's notes of where it was taken."""

    content: bytes
    form: str  # "png" or "jpeg"


def read_logo(path: Path) -> Logo:
    """Returns the logo in a file, or raises a MoesError that names the file and the cause."""
    try:
        if not os.path.isfile(path):
            raise MoesError("There is no such file.")
        with path.open("rb") as file:
            return clean_logo(file.read(MAX_BYTES + 1))
    except (MoesError, OSError) as error:
        raise MoesError(f"bar.logo: there is no picture {quoted(path.name)} that can be used. {error}") from None


def clean_logo(content: bytes) -> Logo:
    """Returns a PNG or JPEG as a picture viewer shows it, saved afresh. Anything else raises a MoesError."""
    from PIL import Image, ImageOps  # slow to import, and most cabinets have no logo

    if len(content) > MAX_BYTES:
        raise MoesError(f"A logo may have at most {MAX_BYTES >> 20} MiB. Save a smaller copy.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(content), formats=("PNG", "JPEG")) as opened:
            form = "png" if opened.format == "PNG" else "jpeg"
            if not opened.info.get("progressive"):  # that kind is held whole, however small it is asked for
                opened.draft(None, (KEPT_SIDE // 2, KEPT_SIDE // 2))
            if opened.width * opened.height > MAX_MEGAPIXELS * 1e6:
                raise Image.DecompressionBombError
            picture = _with_plain_pixels(opened)
            picture.thumbnail((KEPT_SIDE, KEPT_SIDE))
            with suppress(SyntaxError, TypeError, ValueError):  # a viewer ignores damaged EXIF too
                ImageOps.exif_transpose(picture, in_place=True)
            picture = _in_screen_colours(picture)
    except Image.DecompressionBombError:
        raise MoesError(f"This picture has over {MAX_MEGAPIXELS} megapixels. Save a smaller copy.") from None
    except (OSError, ValueError, SyntaxError):
        raise MoesError("A logo must be a whole PNG or JPEG. Save it as one of those.") from None
    picture.info.clear()
    saved = BytesIO()
    picture.save(saved, form, quality=92)
    return Logo(saved.getvalue(), form)


def _with_plain_pixels(picture: "Image") -> "Image":
    """Undoes palettes, 16-bit greys and see-through colours, none of which can be scaled."""
    if picture.mode.startswith("I"):
        return picture.point(lambda grey: grey / 256).convert("L")
    if picture.mode in ("RGB", "RGBA", "L", "CMYK") and "transparency" not in picture.info:
        return picture
    return picture.convert("RGBA")


def _in_screen_colours(picture: "Image") -> "Image":
    """Converts to sRGB, by the picture's own colour profile if it has one that can be read."""
    from PIL import ImageCms

    mode = "RGBA" if picture.mode == "RGBA" else "RGB"
    if profile := picture.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            picture = ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode=mode) or picture
    return picture.convert(mode)
