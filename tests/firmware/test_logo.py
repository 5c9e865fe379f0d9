"""A logo looks as a picture viewer shows it, whatever made the file."""

import random
from io import BytesIO

import pytest
from PIL import Image, ImageCms

from firmware.errors import MoesError
from firmware.logo import MAX_BYTES, clean_logo, read_logo

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
ORIENTATION, MAKE, GPS = 0x0112, 0x010F, 0x8825


def saved(picture, form, **options):
    file = BytesIO()
    picture.save(file, form, **options)
    return file.getvalue()


def cleaned(content):
    return Image.open(BytesIO(clean_logo(content).content))


def quarters(size=(64, 32)):
    picture = Image.frombytes("RGB", (2, 2), bytes((*RED, *GREEN, *BLUE, *WHITE)))
    return picture.resize(size, Image.Resampling.NEAREST)


def corners(picture):
    """Top left, top right, bottom left, bottom right."""
    spots = [(picture.width * x // 4, picture.height * y // 4) for y in (1, 3) for x in (1, 3)]
    return [tuple(255 * (part > 127) for part in picture.convert("RGB").getpixel(spot)) for spot in spots]


def exif(orientation):
    notes = Image.Exif()
    notes.update({ORIENTATION: orientation, MAKE: "Telltale", GPS: {1: "N"}})
    return notes


@pytest.mark.parametrize("form", ["jpeg", "png"])
@pytest.mark.parametrize(
    ("orientation", "seen"),
    [
        (1, [RED, GREEN, BLUE, WHITE]),
        (2, [GREEN, RED, WHITE, BLUE]),
        (3, [WHITE, BLUE, GREEN, RED]),
        (4, [BLUE, WHITE, RED, GREEN]),
        (5, [RED, BLUE, GREEN, WHITE]),
        (6, [BLUE, RED, WHITE, GREEN]),
        (7, [WHITE, GREEN, BLUE, RED]),
        (8, [GREEN, WHITE, RED, BLUE]),
    ],
)
def test_a_photo_is_upright_however_the_phone_was_held(form, orientation, seen):
    once = clean_logo(saved(quarters(), form, exif=exif(orientation))).content
    assert corners(Image.open(BytesIO(once))) == corners(cleaned(once)) == seen


def test_a_camera_s_photo_is_made_small_and_says_nothing_of_where_it_was_taken():
    photo = saved(quarters((6000, 4000)), "jpeg", exif=exif(6), comment="Telltale") + b"Telltale"
    assert b"Telltale" not in clean_logo(photo).content
    assert cleaned(photo).width < cleaned(photo).height <= 1024


@pytest.mark.parametrize(("mode", "form"), [("CMYK", "jpeg"), ("P", "png"), ("RGBA", "png")])
def test_every_way_of_storing_colour_gives_the_same_colours(mode, form):
    assert corners(cleaned(saved(quarters().convert(mode), form))) == [RED, GREEN, BLUE, WHITE]


def test_a_16_bit_grey_is_not_burnt_out():
    assert cleaned(saved(Image.new("I;16", (4, 4), 0x8000), "png")).getpixel((0, 0)) == (128, 128, 128)


def test_a_see_through_colour_stays_see_through():
    picture = cleaned(saved(quarters(), "png", transparency=RED))
    assert (picture.getpixel((0, 0))[3], picture.getpixel((63, 0))) == (0, (*GREEN, 255))


def test_a_colour_profile_is_obeyed_and_a_broken_one_ignored():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    assert corners(cleaned(saved(quarters(), "png", icc_profile=swapped))) == [BLUE, GREEN, RED, WHITE]
    assert corners(cleaned(saved(quarters(), "png", icc_profile=b"junk"))) == [RED, GREEN, BLUE, WHITE]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"<svg/>", "PNG or JPEG"),
        (lambda: saved(quarters(), "gif"), "PNG or JPEG"),
        (lambda: saved(quarters((640, 320)), "jpeg")[:2000], "whole"),
        (lambda: bytes(MAX_BYTES + 1), "16 MiB"),
        (lambda: saved(Image.new("1", (4000, 4000)), "png"), "13 megapixels"),
        (lambda: saved(Image.new("L", (4000, 4000)), "jpeg", progressive=True), "13 megapixels"),
    ],
)
def test_what_cannot_be_used_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "sign").write_bytes(content())
    with pytest.raises(MoesError, match=f"bar.logo: .*'sign'.*{cause}"):
        read_logo(tmp_path / "sign")


@pytest.mark.parametrize("form", ["jpeg", "png"])
def test_a_damaged_file_is_shown_or_refused_and_never_crashes(form):
    chance, whole, refused = random.Random(1), saved(quarters(), form, exif=exif(6)), 0
    for _ in range(400):
        damaged = bytearray(whole)
        damaged[chance.randrange(200)] = chance.randrange(256)
        try:
            assert max(cleaned(bytes(damaged)).size) <= 1024
        except MoesError:
            refused += 1
    assert refused > 10
