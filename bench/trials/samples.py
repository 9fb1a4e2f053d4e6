"""Small sound files, for the trials that spoil them."""

import base64
import csv
import io
from pathlib import Path

import openpyxl
from PIL import Image

IMPORTS = Path(__file__).parents[2] / "tests" / "importing" / "samples"
MAPS = Path(__file__).parents[2] / "tests" / "maps" / "samples"


def picture(kind="PNG", size=(96, 64), mode="RGB"):
    Image.linear_gradient("L").resize(size).convert(mode).save(out := io.BytesIO(), kind)
    return out.getvalue()


def universal_vtt(image=None):
    def points(*numbers):
        return [{"x": x, "y": y} for x, y in zip(numbers[::2], numbers[1::2], strict=True)]

    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 1, "y": 1}, "map_size": {"x": 6, "y": 4}, "pixels_per_grid": 16},
        "line_of_sight": [points(4, 1, 4, 2), points(4, 3, 4, 4.5, 6.2, 4.8)],
        "objects_line_of_sight": [points(2, 2, 2.4, 2.1, 2, 2.5, 2, 2)],
        "portals": [{"bounds": points(4, 2, 4, 3), "closed": True}],
        "image": base64.b64encode(image or picture()).decode(),
    }


def workbook(table):
    """The CSV text as a workbook."""
    book = openpyxl.Workbook()
    for row in csv.reader(io.StringIO(table)):
        book.active.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    book.active.merge_cells("A9:B10")
    book.save(out := io.BytesIO())
    return out.getvalue()
