"""Make a clean picture look photographed: on a table, tilted, unevenly lit, soft and grainy."""

import math
from random import Random

import numpy as np
from PIL import Image, ImageFilter

from pagegraph.geometry import Affine, Box


def photograph(picture: Image.Image, random: Random) -> tuple[Image.Image, Affine]:
    """The photo, and the map from the picture's pixels to the photo's."""
    angle, shear = math.radians(random.gauss(0, 1.8)), random.gauss(0, 0.015)
    scale = random.uniform(0.8, 1.1)
    a, b = scale * math.cos(angle), scale * (shear - math.sin(angle))
    d, e = scale * math.sin(angle), scale * math.cos(angle) * random.uniform(0.94, 1)
    bounds = Box(0, 0, *picture.size).transformed((a, b, 0, d, e, 0))
    left, top, right, bottom = (random.uniform(5, 70) for _ in range(4))
    c, f = left - bounds.left, top - bounds.top
    size = (round(left + bounds.width + right), round(top + bounds.height + bottom))
    backwards = np.linalg.inv(np.array([[a, b, c], [d, e, f], [0, 0, 1]]))[:2].ravel().tolist()
    table = tuple(random.randint(40, 200) for _ in range(3))
    photo = picture.transform(size, Image.Transform.AFFINE, backwards, Image.Resampling.BILINEAR, fillcolor=table)
    photo = photo.filter(ImageFilter.GaussianBlur(random.uniform(0, 0.9)))

    noise = np.random.default_rng(random.getrandbits(32))
    lamps = Image.fromarray(noise.uniform(random.uniform(0.6, 0.95), 1.05, (3, 3)).astype(np.float32))
    light = np.asarray(lamps.resize(size, Image.Resampling.BICUBIC))[..., None]
    grain = noise.standard_normal((size[1], size[0], 1), np.float32) * random.uniform(1, 7)
    pixels = (np.asarray(photo) * light + grain).clip(0, 255).astype(np.uint8)
    return Image.fromarray(pixels), (a, b, c, d, e, f)
