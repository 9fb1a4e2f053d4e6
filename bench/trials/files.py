"""Files at and beyond the limits, sent to each route of a real server that takes a file."""

import io
import json
import struct
import zipfile
import zlib
from collections import Counter
from pathlib import Path

import psutil

from affray.formats import limits
from trials import samples
from trials.servers import serving, start

ROUTES = ("/encounters/uploads", "/import/previews", "/encounters/1/map/uploads")
MOST_SECONDS = 20  # of the server's CPU, for one file
MOST_MEGABYTES = 1024
_FOE = {"name": "Rat", "lp": 9, "ini": 1, "dodge": 2}
_FIGHT = {"game": "dark-eye", "sides": {"ours": [_FOE | {"name": "Ada"}], "theirs": [_FOE]}}
_ADVENTURE = {"game": "dark-eye", "party": [{"use": "odo"}]}


def files(folder, random):
    tally = Counter()
    with serving(folder) as gm:
        server = psutil.Process(gm.pid)
        gm.post(ROUTES[0], content=json.dumps(_FIGHT)).raise_for_status()
        for name, content, route_that_takes_it in _files():
            content = content if isinstance(content, bytes) else json.dumps(content).encode()
            for route in ROUTES if route_that_takes_it is None else [route_that_takes_it]:
                before = server.cpu_times().user
                answer = gm.post(route, params={"name": name}, content=content, headers={"accept": "application/json"})
                assert answer.status_code in ((200,) if route_that_takes_it else (413, 422)), (name, route, answer.text)
                assert answer.is_success or 0 < len(answer.json()["message"]) < 200_000, (name, route)
                assert server.cpu_times().user - before < MOST_SECONDS, (name, route, "took too long")
                tally["opened" if answer.is_success else "refused"] += 1
            tally["files"] += 1
        start(gm, "dark-eye-duel")
        peak = int(Path(f"/proc/{gm.pid}/status").read_text().split("VmHWM:")[1].split()[0]) // 1024
    assert peak < MOST_MEGABYTES, f"the server took {peak} MB"
    yield f"{dict(tally)}; the server took at most {peak} MB, and then started a fight"


def _files():
    """A name, the content, and the route that must take it. Without one, every route must refuse it."""
    side, plan = limits.MAP_SIDE, samples.universal_vtt()
    widest = {"rows": ["." * side] * side}
    yield "widest.json", _FIGHT | {"map": widest}, ROUTES[0]
    yield "crowd.json", _FIGHT | {"sides": {"a": [_FOE | {"count": 499}], "b": [_FOE | {"name": "Ada"}]}}, ROUTES[0]
    yield "photo.jpg", samples.picture("JPEG", (9000, 3000), "L"), ROUTES[2]
    yield "strip.png", samples.picture("PNG", (60_000, 1), "L"), ROUTES[0]
    yield "deep.png", samples.picture("PNG", mode="I;16"), ROUTES[2]
    yield "print.jpg", samples.picture("JPEG", mode="CMYK"), ROUTES[2]
    yield "notepad.dd2vtt", json.dumps(plan, indent=1).replace("\n", "\r\n").encode("utf-16"), ROUTES[0]
    yield "empty.yaml", b"", None
    yield "zeros.yaml", bytes(limits.ENCOUNTER_BYTES), None
    yield "huge.yaml", b"#" * (limits.MAP_BYTES + 1), None
    yield "long line.txt", b"MU 12 " * (limits.IMPORT_BYTES // 7), None
    yield "nested.json", b"[" * 200_000, None
    laughs = "".join(f"a{depth + 1}: &a{depth + 1} [{f'*a{depth}, ' * 9}]\n" for depth in range(12))
    yield "aliases.yaml", f"game: dark-eye\na0: &a0 x\n{laughs}sides: *a12".encode(), None
    yield "wider.json", {"map": {"rows": ["." * (side + 1)] * 2}}, None
    yield "walls.json", {"map": widest | {"walls": ["0,0 1,1"] * (limits.WALL_SEGMENTS + 1)}}, None
    yield "stages.json", _ADVENTURE | {"stages": [{"fight": "dark-eye-mill"}] * 5000}, None
    yield "vast.dd2vtt", plan | {"resolution": {"map_size": {"x": 5000, "y": 5000}}}, None
    yield "maze.dd2vtt", plan | {"line_of_sight": plan["line_of_sight"] * limits.WALL_SEGMENTS}, None
    yield "doors.dd2vtt", plan | {"portals": plan["portals"] * (limits.DOORS + 1)}, None
    yield "cut.dd2vtt", json.dumps(plan).encode()[:-40], None
    yield "claims.png", _claiming(60_000, 60_000), None
    yield "claims.dd2vtt", samples.universal_vtt(_claiming(60_000, 60_000)), None
    yield "cut.png", samples.picture()[:80], None
    yield "drawing.svg", b'<svg xmlns="http://www.w3.org/2000/svg"/>', None
    yield "rows.csv", b"name,lp,ini,dodge\n" + b"Rat,9,1,2\n" * 500_000, None
    yield "columns.csv", b"name,lp" + b",x" * 400_000 + b"\nRat,9", None
    yield "packed.xlsx", _swollen(samples.workbook("name,lp\nRat,9"), "xl/worksheets/sheet1.xml"), None
    yield "packed.zip", _swollen(samples.workbook(""), "affray.yaml"), None


def _claiming(width, height):
    """A small PNG whose header gives another size."""
    content = samples.picture()
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


def _swollen(archive, name):
    """The archive with a part that unpacks to 200 MB."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as source, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as target:
        for other in sorted(set(source.namelist()) - {name}):
            target.writestr(other, source.read(other))
        target.writestr(name, b" " * 200 * 2**20, compresslevel=1)
    return out.getvalue()
