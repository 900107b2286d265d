"""Has other programs write the test picture into fixtures/.

Needs ImageMagick's `convert` (or the path in CONVERT), and
pip install numpy pillow rasterio OpenImageIO tifffile imagecodecs psd-tools

A file in exact/ is named WRITER-WHAT.TYPExCHANNELS.EXTENSION, and holds what rasters/picture.rs computes.
A file in decoded/ has Pillow's reading of it beside it, as NAME.png.
"""

import os
import struct
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import OpenImageIO as oiio
import rasterio
import tifffile
from PIL import Image
from psd_tools import PSDImage
from psd_tools.constants import Compression
from rasterio.transform import Affine

WIDTH, HEIGHT = 19, 18
os.chdir(Path(__file__).parent / "fixtures")
for folder in ["exact", "decoded", "special"]:
    Path(folder).mkdir(exist_ok=True)


def picture(kind, channels):
    y, x, c = np.indices((HEIGHT, WIDTH, channels))
    level = np.maximum(x, 4) * 1301 + y * 907 + c * 7001 + 2000
    return {
        "u1": (level // 4096 % 2 * 255).astype("u1"),
        "u8": (level // 256).astype("u1"),
        "u12": (level // 16).astype("u2"),
        "u16": level.astype("u2"),
        "u32": level.astype("u4"),
        "i16": (level - 32768).astype("i2"),
        "i32": (level - 32768).astype("i4"),
        "f16": (level // 256 / 256).astype("f2"),
        "f32": (level / 65536).astype("f4"),
        "f64": level / 65536,
    }[kind]


def named(name):
    kind, channels = name.split(".")[1].split("x")
    return picture(kind, int(channels))


def image_of(pixels):
    return Image.fromarray(pixels[..., 0] if pixels.shape[2] == 1 else pixels)


def pillow(name, change=lambda image: image, **options):
    change(image_of(named(name))).save(f"exact/pillow-{name}", **options)


def magick(name, *options, prefix=""):
    pixels = named(name)
    layout = ["gray", "graya", "rgb", "rgba"][pixels.shape[2] - 1]
    command = [os.environ.get("CONVERT", "convert"), "-size", f"{WIDTH}x{HEIGHT}", "-depth", str(pixels.itemsize * 8)]
    command += ["-endian", "LSB", f"{layout}:-", "+endian", "-strip", *options, f"{prefix}exact/magick-{name}"]
    subprocess.run(command, input=pixels.tobytes(), check=True)


def gdal(path, pixels, driver="GTiff", **options):
    height, width, count = pixels.shape
    with rasterio.open(path, "w", driver, width, height, count, dtype=pixels.dtype, **options) as file:
        file.write(pixels.transpose(2, 0, 1))
    for extra in [*Path().glob("*/*.aux.xml"), *Path().glob("*/*.prj")]:
        extra.unlink()


def spec_of(pixels, names=None, tile=0, **attributes):
    spec = oiio.ImageSpec(WIDTH, HEIGHT, pixels.shape[2], oiio.ImageBuf(pixels).spec().format)
    spec.channelnames = names or spec.channelnames
    spec.tile_width = spec.tile_height = tile
    for key, value in {"Software": "", "DateTime": "2000:01:01 00:00:00", **attributes}.items():
        spec.attribute(key.replace("_", ":"), value)
    return spec


def open_image_io(path, pixels, origin=(0, 0), **options):
    spec, out = spec_of(pixels, **options), oiio.ImageOutput.create(path)
    spec.x, spec.y = origin
    assert out.open(path, spec) and out.write_image(pixels) and out.close(), out.geterror()


def indexed(image):
    colours, indices = np.unique(np.asarray(image).reshape(-1, 3), axis=0, return_inverse=True)
    assert len(colours) <= 256
    result = Image.fromarray(indices.reshape(HEIGHT, WIDTH).astype("u1"))
    result.putpalette(colours.tobytes())
    return result


for name in """grey.u16x1.png alpha.u8x2.png grey.u8x1.tga alpha.u8x2.tga colour.u8x3.tga grey.u8x1.sgi alpha.u8x4.sgi
        grey.u8x1.pgm grey.u16x1.pgm colour.u8x3.ppm grey.u8x1.dds alpha.u8x2.dds colour.u8x3.dds alpha.u8x4.dds""".split():
    pillow(name)
for name in ["indexed.u8x3.png", "indexed.u8x3.tga"]:
    pillow(name, indexed)
pillow("bits.u1x1.png", lambda image: image.convert("1"))
pillow("rle.u8x4.tga", compression="tga_rle")
pillow("rle-from-top.u8x1.tga", compression="tga_rle", orientation=1)
pillow("packbits.u8x3.tif", compression="packbits")

magick("interlaced.u16x4.png", "-interlace", "PNG")
magick("interlaced.u8x1.png", "-interlace", "PNG")
magick("gamma.u16x1.png", "-set", "gamma", "0.3", "-define", "png:include-chunk=gAMA")
magick("text.u16x1.pgm", "-compress", "none")
magick("text.u8x3.ppm", "-compress", "none")
magick("binary.u16x3.ppm")
magick("rle.u8x3.rgb", "-compress", "RLE", prefix="SGI:")
magick("plain.u16x1.sgi")
magick("rle.u8x3.psd", "-compress", "RLE")
magick("rle.u16x1.psd", "-compress", "RLE")
magick("plain.u16x3.psd", "-compress", "none")
magick("large.u8x1.psb", "-compress", "RLE")
magick("big-endian.u16x3.tif", "-compress", "LZW", "-define", "tiff:endian=msb", "-define", "tiff:predictor=2")

tiles = dict(tiled=True, blockxsize=16, blockysize=16)
for name, options in {
    "plain.u16x1.tif": dict(blockysize=5),
    "lzw.i16x1.tif": dict(compress="lzw", predictor=2, blockysize=7),
    "tiles.f32x1.tif": dict(compress="deflate", predictor=3, **tiles),
    "big-endian.f32x3.tif": dict(compress="lzw", predictor=3, endianness="big"),
    "bigtiff.f64x1.tif": dict(bigtiff="yes", compress="deflate", predictor=2),
    "planar.u8x3.tif": dict(interleave="band", compress="lzw", **tiles),
    "wide.i32x1.tif": dict(compress="deflate", predictor=2, endianness="big"),
    "bits.u12x1.tif": dict(nbits=12),
}.items():
    gdal(f"exact/gdal-{name}", named(name), **options)
gdal("exact/gdal-grid.f32x1.asc", picture("f32", 1), "AAIGrid", transform=Affine(2, 0, 500, 0, -2, 900))
tifffile.imwrite(
    "exact/tifffile-unmarked-fourth.u8x4.tif",
    picture("u8", 4),
    photometric="rgb",
    extrasamples=[0],
    compression="lzw",
    predictor=True,
)
tifffile.imwrite("exact/tifffile-negative.u8x1.tif", 255 - picture("u8", 1)[..., 0], photometric="miniswhite")
tifffile.imwrite("exact/tifffile-half.f16x1.tif", picture("f16", 1)[..., 0])

for name, options in {
    "y.f32x1.exr": dict(names=["Y"], compression="zip"),
    "r.f16x1.exr": dict(names=["R"], compression="rle"),
    "odd-name.f32x1.exr": dict(names=["terrain.Value"], compression="zips", origin=(-5, 7)),
    "tiles.f16x4.exr": dict(tile=16, compression="piz"),
    "upwards.f32x1.exr": dict(compression="zip", openexr_lineOrder="decreasingY"),
    "layer.f16x3.exr": dict(names=["View.Layer.R", "View.Layer.G", "View.Layer.B"], compression="zip"),
    "whole.u32x1.exr": dict(compression="zip"),
    "rle.u16x3.sgi": dict(compression="rle"),
    "rle.f16x1.tif": dict(compression="zip", tiff_half=1),
}.items():
    open_image_io(f"exact/oiio-{name}", named(name), **options)
open_image_io("exact/oiio-rle.f16x3.hdr", picture("f16", 3).astype("f4"))
with tempfile.TemporaryDirectory() as folder:
    open_image_io(f"{folder}/source.exr", picture("f16", 1))
    config = oiio.ImageSpec()
    config.tile_width = config.tile_height = 8
    oiio.ImageBufAlgo.make_texture(oiio.MakeTxTexture, oiio.ImageBuf(picture("f16", 1)), "exact/oiio-mipmaps.f16x1.exr", config)

for name, compression in [("plain.f32x1.psd", Compression.RAW), ("rle.f32x3.psd", Compression.RLE)]:
    pixels = named(name)
    document = PSDImage.new("L" if pixels.shape[2] == 1 else "RGB", (WIDTH, HEIGHT), depth=32)._record
    document.image_data.compression = compression
    document.image_data.set_data([plane.astype(">f4").tobytes() for plane in pixels.transpose(2, 0, 1)], document.header)
    with open(f"exact/psdtools-{name}", "wb") as file:
        document.write(file)

image_of(picture("u8", 1)).save("decoded/grey.jpg")
image_of(picture("u8", 3)).save("decoded/colour.jpg")
image_of(picture("u8", 3)).save("decoded/progressive.jpg", progressive=True, subsampling=0)
gdal("decoded/jpeg.tif", picture("u8", 3), compress="jpeg", photometric="ycbcr", **tiles)
for coding in ["DXT1", "DXT3", "DXT5"]:
    image_of(picture("u8", 4)).save(f"decoded/{coding.lower()}.dds", pixel_format=coding)
image_of(picture("u8", 3)).save("decoded/bc5.dds", pixel_format="BC5")
# Nothing here writes these two, but any bytes are blocks.
head = Path("decoded/bc5.dds").read_bytes()[:128]
for coding, number, block_len in [("bc4", 80, 8), ("bc7", 98, 16)]:
    blocks = np.random.default_rng(1).integers(1, 256, 25 * block_len, "u1").tobytes()
    Path(f"decoded/{coding}.dds").write_bytes(head + struct.pack("<5I", number, 3, 0, 1, 0) + blocks)
for path in Path("decoded").iterdir():
    if path.suffix != ".png":
        Image.open(path).save(f"{path}.png")

land = picture("i16", 1)
for name, crs, transform in [
    ("utm", "EPSG:32630", Affine(30, 0, 500000, 0, -25, 5700000)),
    ("feet", "EPSG:2263", Affine(10, 0, 1000000, 0, -10, 200000)),
    ("degrees", "EPSG:4326", Affine(0.001, 0, 10, 0, -0.001, 60.009)),
    ("mercator", "EPSG:3857", Affine(10, 0, 0, 0, -10, 8399828)),
    ("turned", "EPSG:32630", Affine(3, 4, 500000, 4, -3, 5700000)),
]:
    gdal(f"special/{name}.tif", land, crs=crs, transform=transform, compress="deflate", predictor=2)
land[:16, :16] = -9999
gdal("special/sparse.tif", land, nodata=-9999, sparse_ok=True, compress="deflate", **tiles)
gdal("special/zstd.tif", land, compress="zstd", predictor=2)
indexed(image_of(picture("u8", 3))).save("special/indexed.tif")
open_image_io("special/height-beside-colour.exr", picture("f16", 4), names=["R", "G", "B", "Height"])
open_image_io("special/two-layers.exr", picture("f16", 4), names=["rock.R", "rock.G", "rock.B", "snow.Y"])
parts = [picture("f16", 3), picture("f32", 1)]
specs = [spec_of(parts[0], name="colour"), spec_of(parts[1], names=["Y"], name="elevation")]
out = oiio.ImageOutput.create("special/parts.exr")
assert out.open("special/parts.exr", specs) and out.write_image(parts[0])
assert out.open("special/parts.exr", specs[1], "AppendSubimage") and out.write_image(parts[1]) and out.close()
