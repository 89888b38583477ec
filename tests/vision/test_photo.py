import io
import struct
from datetime import UTC, datetime

import numpy as np
import pillow_heif
import pytest
import tifffile
from PIL import ExifTags, Image, JpegImagePlugin, TiffImagePlugin

from scorer.errors import InputError
from scorer.vision.photo.decode import decode_photo, encode_jpeg, open_photo
from tests.photo_forms import FORMS, VIDEO, avif_in_p3, display_p3, heic_in_hdr, png_claiming, saved, turned
from tests.sentences import refused

QUARTERS = np.array([[(220, 40, 40), (40, 180, 60)], [(40, 60, 200), (230, 210, 60)]], np.uint8)
MORE_FORMS = {
    "CMYK": lambda picture: saved(picture.convert("CMYK")),
    "TIFF": lambda picture: turned(picture, 6, "TIFF", compression="jpeg"),
    "plain TIFF": lambda picture: turned(picture, 6, "TIFF", quality=None),
    "BigTIFF": lambda picture: saved(picture, "TIFF", big_tiff=True, quality=None),
    "palette TIFF": lambda picture: saved(picture.quantize(4), "TIFF", quality=None),
    "HEIC in PQ": lambda picture: heic_in_hdr(picture, 16),
    "HEIC in HLG": lambda picture: heic_in_hdr(picture, 18),
    "AVIF in Display P3": avif_in_p3,
    "BMP": lambda picture: saved(picture, "BMP"),
    "GIF": lambda picture: saved(picture, "GIF"),
    "broken EXIF": lambda picture: saved(picture, exif=b"Exif\0\0nonsense"),
    "broken profile": lambda picture: saved(picture, icc_profile=b"nonsense"),
}


def picture(width=192, height=128):
    return Image.fromarray(QUARTERS).resize((width, height), Image.Resampling.NEAREST)


def assert_upright(photo):
    height, width, _ = photo.pixels.shape
    middles = photo.pixels[height // 4 :: height // 2, width // 4 :: width // 2]
    assert photo.pixels.dtype == np.uint8 and np.abs(middles.astype(int) - QUARTERS).max() <= 8


@pytest.mark.parametrize("form", FORMS | MORE_FORMS)
def test_every_form_gives_the_same_upright_picture_whatever_its_name(form):
    photo = decode_photo((FORMS | MORE_FORMS)[form](picture()), "table.jpg")
    assert (photo.pixels.shape, photo.scale) == ((128, 192, 3), 1)
    assert_upright(photo)


@pytest.mark.parametrize("start", [b"\xff\x0a", b"\0\0\0\x0cJXL \r\n\x87\n"])
def test_jpeg_xl_is_named_with_the_way_on(start):
    with pytest.raises(InputError, match=r"IMG\.jxl is a JPEG XL .*export it as a JPEG"):
        decode_photo(start + bytes(200), "IMG.jxl")


def test_no_page_of_a_tiff_is_dropped_but_a_thumbnail_is_no_page():
    with pytest.raises(InputError, match=r"scan\.tif is a TIFF of several pages"):
        decode_photo(saved(picture(), "TIFF", quality=None, save_all=True, append_images=[picture()]), "scan.tif")
    with TiffImagePlugin.AppendingTiffWriter(file := io.BytesIO()) as pages:
        picture().save(pages, "TIFF")
        pages.newFrame()
        picture(96, 64).save(pages, "TIFF", tiffinfo={ExifTags.Base.NewSubfileType: 1})
        pages.newFrame()
        data = file.getvalue()
    assert_upright(decode_photo(data, "scan.tif"))


RGB = np.asarray(picture())
TIFFS = {  # the file's options, then each picture with its own
    "a thumbnail first": ({}, (RGB[::2, ::2], {"subfiletype": 1}), (RGB, {})),
    "an unmarked thumbnail first": ({}, (RGB[::2, ::2], {}), (RGB, {})),
    "the photo under its thumbnail": ({}, (RGB[::2, ::2], {"subfiletype": 1, "subifds": 1}), (RGB, {})),
    "a big-endian BigTIFF": ({"bigtiff": True, "byteorder": ">"}, (RGB, {})),
    "floating point": ({}, (RGB.astype(np.float32) / 255, {})),
    "deep planes": ({}, (RGB.transpose(2, 0, 1).astype(np.uint16) * 257, {"planarconfig": "separate"})),
    "deep and turned": ({}, (RGB[::-1, ::-1].astype(np.uint16) * 257, {"extratags": [(274, "H", 1, 3, True)]})),
}


@pytest.mark.parametrize("form", TIFFS)
def test_the_photo_is_found_in_any_layout_of_tiff(form):
    options, *pictures = TIFFS[form]
    with tifffile.TiffWriter(file := io.BytesIO(), **options) as writer:
        for pixels, own in pictures:
            writer.write(pixels, photometric="rgb", **own)
    photo = decode_photo(file.getvalue(), "scan.tif")
    assert photo.pixels.shape == RGB.shape
    assert_upright(photo)


def test_a_heif_takes_its_colours_from_its_main_picture():
    container = pillow_heif.from_pillow(picture())
    container.add_from_pillow(picture())
    for item, (primaries, transfer) in zip(container, [(9, 16), (1, 13)], strict=True):
        codes = {"color_primaries": primaries, "transfer_characteristics": transfer}
        item.info["nclx_profile"] = codes | {"matrix_coefficients": 6, "full_range_flag": 1}
    container.save(file := io.BytesIO(), primary_index=1, quality=90)
    assert_upright(decode_photo(file.getvalue(), "table.heic"))


def test_the_red_of_srgb_is_recovered_from_its_published_value_in_display_p3():
    data = saved(Image.new("RGB", (64, 64), (234, 51, 35)), "PNG", icc_profile=display_p3())
    assert np.allclose(decode_photo(data, "red.png").pixels, (255, 0, 0), atol=4)


@pytest.mark.parametrize(
    ("stored", "seen"), [(Image.new("I;16", (64, 64), 100 * 257), 100), (Image.new("LA", (64, 64), (0, 0)), 255)]
)
def test_deep_grey_is_scaled_and_transparency_is_white(stored, seen):
    assert (decode_photo(saved(stored, "PNG"), "grey.png").pixels == seen).all()


@pytest.mark.parametrize(
    ("width", "format", "working"),
    [(1280, "JPEG", 1280), (3264, "JPEG", 2048), (4032, "JPEG", 2016), (4032, "PNG", 2016), (16320, "JPEG", 2040)],
)
def test_a_large_photo_is_reduced_and_keeps_its_scale(width, format, working):
    photo = decode_photo(turned(picture(width, width // 16), 6, format), "table.jpg")
    assert (photo.pixels.shape[1], photo.scale) == (working, width / working)
    assert_upright(photo)


def test_a_large_jpeg_is_never_decoded_at_full_size(monkeypatch):
    data, decoded, finish = saved(picture(8064, 512)), [], JpegImagePlugin.JpegImageFile.load_end
    monkeypatch.setattr(JpegImagePlugin.JpegImageFile, "load_end", lambda it: (decoded.append(it.size), finish(it)))
    decode_photo(data, "table.jpg")
    assert decoded == [(2016, 128)]


def test_the_digest_follows_the_content_and_not_the_name(tmp_path):
    path = tmp_path / "Сад 庭 1.JPEG"
    path.write_bytes(saved(picture()))
    assert open_photo(path).name == path.name
    assert open_photo(path).digest == decode_photo(path.read_bytes(), "other.jpg").digest
    assert open_photo(path).digest != decode_photo(saved(picture(190)), path.name).digest


def test_an_encoded_photo_holds_no_metadata():
    data = encode_jpeg(decode_photo(turned(picture(), 6, comment="home"), "a.jpg").pixels)
    assert [marker for marker, _ in Image.open(io.BytesIO(data)).applist] == ["APP0"]
    assert_upright(decode_photo(data, "b.jpg"))


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
@pytest.mark.parametrize("kept", [0.1, 0.8])
def test_a_photo_cut_short_is_refused(format, kept):
    data = saved(Image.fromarray(np.random.default_rng(0).integers(0, 256, (96, 96, 3), np.uint8)), format)
    with refused("table.jpg", "cut short"):
        decode_photo(data[: int(len(data) * kept)], "table.jpg")


REFUSALS = {
    "is empty": b"",
    "not a picture": b"%PDF-1.7",
    "is a raw file": b"\0\0\0\x18ftypcrx " + bytes(99),
    "is a video": VIDEO,
    "900 megapixels, over the limit of 250": png_claiming(30_000, 30_000),
    "8x8 pixels": png_claiming(8, 8),
    "60000x100 pixels": png_claiming(60_000, 100),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_what_is_no_usable_photo_is_refused(cause):
    with refused("table.jpg", cause):
        decode_photo(REFUSALS[cause], "table.jpg")


def test_200_megapixels_are_within_the_limit():
    with refused("cut short"):  # so decoding began
        decode_photo(png_claiming(16_320, 12_240), "table.png")


def test_a_missing_file_a_folder_and_too_many_bytes_are_refused(tmp_path, monkeypatch):
    with refused("table.jpg", "does not exist"):
        open_photo(tmp_path / "table.jpg")
    with refused(tmp_path.name):
        open_photo(tmp_path)
    monkeypatch.setattr("scorer.vision.photo.decode.MAX_PHOTO_BYTES", 100)
    (tmp_path / "table.jpg").write_bytes(saved(picture()))
    with refused("table.jpg", "over the limit"):
        open_photo(tmp_path / "table.jpg")


NOISE = Image.fromarray(np.random.default_rng(0).integers(0, 256, (96, 96, 3), np.uint8))
SCANS = [{}, {"progressive": True}, {"restart_marker_rows": 1}]


@pytest.mark.parametrize("options", SCANS)
@pytest.mark.parametrize("trailer", [b"", b"\0\0\x01\x0aPanorama_Shot_Info\xff\x02SEFH\0\0SEFT"])
def test_a_whole_jpeg_needs_no_end_marker(options, trailer):
    data = saved(NOISE, **options)
    assert np.array_equal(decode_photo(data[:-2] + trailer, "a.jpg").pixels, decode_photo(data, "a.jpg").pixels)


@pytest.mark.parametrize("options", SCANS)
def test_a_jpeg_that_lacks_more_than_its_end_marker_is_refused(options):
    data = saved(NOISE, **options)
    last_scan, restart = data.rindex(b"\xff\xda"), data.rfind(b"\xff\xd3")
    for end in [*range(last_scan + 20, len(data) - 20, 97), *([restart, restart + 2] if restart > 0 else [])]:
        with refused("cut short"):
            decode_photo(data[:end], "table.jpg")


def dng(preview):
    """A thumbnail first, as cameras write it, and then the JPEG `preview`, which is to be turned clockwise."""

    def directory(tags):
        entries = (struct.pack("<HHII", tag, 4, 1, value) for tag, value in sorted(tags.items()))
        return (struct.pack("<H", len(tags)) + b"".join(entries)).ljust(200, b"\0")

    thumbnail = {254: 1, 256: 64, 257: 64, 258: 8, 259: 1, 262: 1, 273: 408, 274: 6, 279: 4096, 330: 208, 50706: 1}
    second = {254: 1, 259: 7, 262: 6, 273: 408 + 4096, 279: len(preview)}
    return b"II*\0\x08\0\0\0" + directory(thumbnail) + directory(second) + bytes(4096) + preview


def test_a_dng_is_read_from_its_full_preview_and_never_from_a_thumbnail():
    photo = decode_photo(dng(saved(picture(1600, 400).rotate(90, expand=True))), "table.dng")
    assert photo.pixels.shape == (400, 1600, 3)
    assert_upright(photo)
    with refused("table.dng", "raw file", "JPEG"):
        decode_photo(dng(saved(picture())), "table.dng")


@pytest.mark.parametrize("compression", ["raw", "tiff_lzw"])
def test_a_tiff_is_held_to_our_limit_and_not_to_pillows(monkeypatch, compression):
    data = saved(picture(), "TIFF", compression=compression, quality=None)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 1000)
    assert_upright(decode_photo(data, "table.tif"))


@pytest.mark.parametrize(("width", "working"), [(1280, 1280), (4032, 4032), (8064, 4032), (6000, 4096)])
def test_a_larger_working_size_can_be_asked_for(width, working):
    photo = decode_photo(turned(picture(width, width // 16), 6), "table.jpg", side=4096)
    assert (photo.pixels.shape[1], photo.scale) == (working, width / working)
    assert_upright(photo)


@pytest.mark.parametrize("format", ["JPEG", "HEIF"])
@pytest.mark.parametrize(
    ("clock", "zone", "taken"),
    [
        ("2026:06:01 20:30:00", "+02:00", datetime(2026, 6, 1, 18, 30, tzinfo=UTC)),
        ("2026:06:01 20:30:00", "   :  ", datetime(2026, 6, 1, 20, 30).astimezone()),
        ("0000:00:00 00:00:00", "", None),
    ],
)
def test_a_photo_knows_when_it_was_taken(format, clock, zone, taken):
    exif = Image.Exif()
    exif[ExifTags.IFD.Exif] = {ExifTags.Base.DateTimeOriginal: clock, ExifTags.Base.OffsetTimeOriginal: zone}
    assert decode_photo(saved(picture(), format, exif=exif.tobytes()), "table.jpg").taken == taken
    assert decode_photo(saved(picture(), format), "table.jpg").taken is None
