"""These functions write the image formats that Pillow lacks."""

import io
import struct
import zlib

import numpy as np
from PIL import Image

# These are four by four pixels of (138, 70, 206): both halves have the base colour 0x84C, and each pixel adds 2 to it.
ETC1_BLOCK = bytes([0x88, 0x44, 0xCC, 0, 0, 0, 0, 0])
ETC1_COLOR = (138, 70, 206)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def exif(orientation):
    tags = Image.Exif()
    tags[0x0112] = orientation
    return tags.tobytes()


def pvr2(number, size, data, extra_mipmaps=0):
    return struct.pack("<11I4sI", 52, *size[::-1], extra_mipmaps, number, len(data), 0, 0, 0, 0, 0, b"PVR!", 1) + data


def pvr3(encoding, size, data, flags=0, mipmaps=1, faces=1, metadata=b""):
    """`encoding` is a compression's number, or the letters of the channels and their bits."""
    if isinstance(encoding, int):
        encoding = struct.pack("<Q", encoding)
    else:
        encoding = struct.pack("4s4s", encoding[0].encode(), bytes(encoding[1:]))
    fields = (flags, encoding, 0, 0, *size[::-1], 1, 1, faces, mipmaps, len(metadata))
    return b"PVR\3" + struct.pack("<I8s9I", *fields) + metadata + data


def ccz(data):
    return b"CCZ!" + struct.pack(">HHII", 0, 2, 0, len(data)) + zlib.compress(data)


def pkm(number, size, data):
    padded = [(side + 3) // 4 * 4 for side in size]
    return (b"PKM 20" if number else b"PKM 10") + struct.pack(">5H", number, *padded, *size) + data


def ktx(number, size, data, order="<", gl_type=0, gl_format=0):
    fields = (0x04030201, gl_type, 1, gl_format, number, 0, *size, 0, 0, 1, 1, 8)
    header = b"\xabKTX 11\xbb\r\n\x1a\n" + struct.pack(order + "13I", *fields)
    return header + struct.pack(order + "I4sI", 4, b"a\0b\0", len(data)) + data


def astc(block, size, data):
    return b"\x13\xab\xa1\x5c" + bytes([*block, 1]) + b"".join(side.to_bytes(3, "little") for side in (*size, 1)) + data


def astc_block(color):
    """Makes a block of one colour."""
    return b"\xfc\xfd" + b"\xff" * 6 + struct.pack("<4H", *(channel * 257 for channel in color))


def cgbi(image):
    """Makes an RGBA PNG as Xcode rewrites it."""

    pixels, row = image.convert("RGBa").tobytes("raw", "BGRa"), 4 * image.width
    rows = b"".join(b"\0" + pixels[at : at + row] for at in range(0, len(pixels), row))
    chunks = [
        (b"CgBI", b"\x50\x00\x20\x06"),
        (b"IHDR", struct.pack(">II5B", *image.size, 8, 6, 0, 0, 0)),
        (b"IDAT", zlib.compress(rows)[2:-4]),
        (b"IEND", b""),
    ]
    return png_of(*chunks)


def png_of(*chunks):
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))

    return b"\x89PNG\r\n\x1a\n" + b"".join(chunk(*parts) for parts in chunks)


def tiff(size, data=b"", **tags):
    """The image is grey and deflated. The name of a tag is its number after a letter."""
    values = {256: size[0], 257: size[1], 258: 8, 259: 8, 262: 1, 273: 8, 279: len(data)}
    values |= {int(name[1:]): value for name, value in tags.items()}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, values[tag]) for tag in sorted(values))
    return b"II*\0" + struct.pack("<I", 8 + len(data)) + data + struct.pack("<H", len(values)) + entries + bytes(4)


def png(size, data, interlaced=False):
    """Makes an RGBA file whose pixel data is given, already compressed."""
    return png_of((b"IHDR", struct.pack(">IIBBBBB", *size, 8, 6, 0, 0, interlaced)), (b"IDAT", data), (b"IEND", b""))


def png_rows(image, interlaced=False):
    """The rows have no filter. Adam7 has seven passes, each with a first pixel and a step."""
    adam7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
    passes = [np.array(image)[y::down, x::across] for x, y, across, down in (adam7 if interlaced else [(0, 0, 1, 1)])]
    return b"".join(b"\0" + row.tobytes() for pixels in passes if pixels.size for row in pixels)
