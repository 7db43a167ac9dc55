"""Photos and scans. Each frame of a TIFF is a page; of other formats only the first is."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

import numpy as np
from PIL import ExifTags, Image, ImageOps, ImageSequence, ImageStat

from pagegraph.document import Page
from pagegraph.errors import LimitError, PagegraphError, UnreadableError
from pagegraph.reading import limits
from pagegraph.reading.ocr import OcrOptions, recognise_page

# Half of a 12-megapixel photo or of a 600 dpi scan is as legible, and a JPEG is quicker to decode so.
HALVED_FROM = 3000  # pixels on the shorter side
DARKEST_WHITE_INK = 200  # grey level

# Pillow knows more formats, and hands some of them to outside programs.
_FORMATS = ["JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "PPM", "JPEG2000", "AVIF"]
_THUMBNAIL_FLAG = 1  # in a TIFF frame's NewSubfileType
_UPRIGHT = 1  # an EXIF orientation


def read_image(content: bytes, pages: slice, ocr: OcrOptions) -> Iterator[Page]:
    with decoding():
        image = _opened(content)
        frames = list(enumerate(_page_frames(image), 1))[pages]
    if ocr.mode == "never":
        raise UnreadableError("is an image, which cannot be read with --ocr never")
    for number, frame in frames:
        with decoding():
            image.seek(frame)
            picture, scale = _picture_for_ocr(image, content)
        yield recognise_page(picture, number, scale, ocr, styles=ocr.styles)


def frame_for_ocr(content: bytes, number: int) -> np.ndarray:
    with decoding():
        image = _opened(content)
        image.seek(_page_frames(image)[number - 1])
        picture, _ = _picture_for_ocr(image, content)
    return picture


def render_frame(content: bytes, number: int, max_side: int) -> Image.Image:
    with decoding():
        image = _opened(content)
        image.seek(_page_frames(image)[number - 1])
        image.draft(None, (max_side, max_side))
        shown = as_shown(image)
        shown.thumbnail((max_side, max_side))
        return shown.convert("RGB")


@contextmanager
def decoding() -> Iterator[None]:
    """Turn whatever Pillow raises inside the block into pagegraph's errors."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about odd metadata, and sizes that we limit ourselves
            yield
    except (PagegraphError, MemoryError):
        raise
    except Image.DecompressionBombError as error:
        raise LimitError(f"has too many pixels on a page; the limit is {limits.PAGE_PIXELS:,}") from error
    except Image.UnidentifiedImageError as error:
        raise UnreadableError(
            "is not a PDF, an image, segments JSON, hOCR or Tesseract TSV, or its start is damaged"
        ) from error
    except Exception as error:  # each of Pillow's decoders has its own ways to fail
        raise UnreadableError(f"is a damaged or truncated image: {' '.join(str(error).split())}") from error


def as_shown(image: Image.Image) -> Image.Image:
    """The image as a viewer shows it, in grey or RGB."""
    limits.check("pixels on a page", image.width * image.height, limits.PAGE_PIXELS)
    image.load()
    if image.getexif().get(ExifTags.Base.Orientation, _UPRIGHT) != _UPRIGHT:
        image = ImageOps.exif_transpose(image)
    if image.mode.startswith(("I", "F")):
        return _scaled_to_bytes(image)
    if image.has_transparency_data:
        return _on_paper(image.convert("RGBA"))
    if image.mode in ("L", "RGB"):
        return image
    return image.convert("L" if image.mode == "1" else "RGB")


def _scaled_to_bytes(image: Image.Image) -> Image.Image:
    """For 16-bit, 32-bit and float pixels. `convert` would clip all but the darkest 256 levels to white."""
    levels = np.nan_to_num(np.array(image, np.float32), copy=False).clip(0)
    brightest = levels.max() or 1
    return Image.fromarray((levels * (255 / brightest)).round().astype(np.uint8))


def _on_paper(image: Image.Image) -> Image.Image:
    """An RGBA image on white, or on black if all that it shows is white ink."""
    alpha = image.getchannel("A")
    visible = ImageStat.Stat(image.convert("L"), alpha)
    (visible_pixels,) = visible.count
    ((darkest, _),) = visible.extrema
    is_white_ink = 0 < visible_pixels < image.width * image.height / 2 and darkest > DARKEST_WHITE_INK
    paper = Image.new("RGB", image.size, "black" if is_white_ink else "white")
    paper.paste(image, mask=alpha)
    return paper


def _opened(content: bytes) -> Image.Image:
    formats = _FORMATS
    if content[4:8] == b"ftyp":  # the container of HEIC and AVIF
        import pillow_heif

        pillow_heif.register_heif_opener(thumbnails=False)
        formats = ["AVIF", "HEIF"]
    elif content[8:12] == b"WEBP":
        import_module("PIL.WebPImagePlugin")  # or else Pillow imports all its 40 plug-ins, which takes 30 ms
    return Image.open(io.BytesIO(content), formats=formats)


def _page_frames(image: Image.Image) -> list[int]:
    """The positions of the frames that are pages."""
    if image.format != "TIFF":
        return [image.tell()]
    frames = []
    for position, frame in enumerate(ImageSequence.Iterator(image)):
        limits.check("or more pages", position + 1, limits.PAGES)
        is_thumbnail = position > 0 and frame.getexif().get(ExifTags.Base.NewSubfileType, 0) & _THUMBNAIL_FLAG
        if not is_thumbnail:
            frames.append(position)
    return frames


def _picture_for_ocr(image: Image.Image, content: bytes) -> tuple[np.ndarray, float]:
    """The pixels to read, and how many of the image's each one spans."""
    limits.check("pixels on a page", image.width * image.height, limits.PAGE_PIXELS)
    scale = 2 if min(image.size) >= HALVED_FROM else 1
    decoder_scales = image.draft("L", (image.width // scale, image.height // scale))  # only JPEG's can
    if decoder_scales:
        return np.asarray(as_shown(image).convert("L")), scale
    grey = _decode_webp(content) if _is_plain_webp(image, content) else as_shown(image).convert("L")
    return np.asarray(grey.reduce(scale)), scale


def _is_plain_webp(image: Image.Image, content: bytes) -> bool:
    """One whose first chunk holds its pixels has neither an EXIF turn nor an animation."""
    first_chunk = content[12:16]
    return image.format == "WEBP" and first_chunk in (b"VP8 ", b"VP8L") and not image.has_transparency_data


def _decode_webp(content: bytes) -> Image.Image:
    """Pillow decodes even a plain WebP as an animation, which takes three times as long as this."""
    import cv2  # slow to import, and drawing a page does without it

    picture = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_GRAYSCALE)
    if picture is None:
        raise UnreadableError("is a damaged or truncated image")
    return Image.fromarray(picture)
