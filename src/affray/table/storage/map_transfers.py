"""Downloads and uploads of maps, encounters and adventures with their pictures.

A map with a picture, or with too many walls for an encounter file, travels as a ZIP archive, as does an adventure that
is too long for one file. Unpacked, its files can be played from the disk.
"""

import io
import json
import zipfile
from typing import Any, NamedTuple

from affray.encounters.adventure_keys import MOST_STAGES
from affray.encounters.map_files import keys_of_plan
from affray.errors import AffrayError, InputError
from affray.formats import limits, universal_vtt
from affray.formats.documents import read_document, read_export
from affray.formats.places import PlacedDict, Report
from affray.formats.text import check_size, decode, fits
from affray.formats.yaml_output import write_yaml
from affray.i18n import msg
from affray.table.storage.pictures import Pictures

Data = dict[str, Any]
_MAIN, _MAP, _PICTURE, _FIGHT = "affray.yaml", "map{}.json", "picture{}.jpg", "fight-{}.yaml"
_NOT_OURS = msg("This ZIP archive is damaged, or is not a download of Affray's.")


class Download(NamedTuple):
    content: bytes
    suffix: str
    media_type: str


def download(data: Data, pictures: Pictures) -> Download:
    """The file for the data of an encounter or an adventure, or for a map's keys under `map`."""
    data = json.loads(json.dumps(data))  # a copy in which no two stages share a fight
    holders = {number: one for number, one in _holders(data).items() if isinstance(one.get("map"), dict) and one["map"]}
    kept = {number: pictures.get(str((one["map"].get("picture") or {}).get("id"))) for number, one in holders.items()}
    is_one_file = not any(kept.values()) and fits(json.dumps(data, indent=2), limits.ENCOUNTER_BYTES)
    if is_one_file or not (holders or _fight_stages(data)):
        return Download(write_yaml(data).encode(), ".yaml", "application/yaml")
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, holder in holders.items():
            keys, holder["map"] = holder["map"], {"use": _MAP.format(number)}
            if picture := kept[number]:
                keys["picture"] = _without(keys["picture"], "id") | {"file": _PICTURE.format(number)}
                archive.writestr(_PICTURE.format(number), picture.content, zipfile.ZIP_STORED)
            archive.writestr(_MAP.format(number), json.dumps(keys, indent=1))
        if not fits(write_yaml(data), limits.ENCOUNTER_BYTES):
            for place, stage in _fight_stages(data).items():
                archive.writestr(_FIGHT.format(place), write_yaml(stage["fight"]))
                stage["fight"] = _FIGHT.format(place)
        archive.writestr(_MAIN, write_yaml(data))
    return Download(out.getvalue(), ".zip", "application/zip")


def _holders(data: Data) -> dict[str, Data]:
    """What may have a `map`, by what its files' names end in: the data itself, or each fight of an adventure."""
    if not isinstance(data.get("stages"), list):
        return {"": data}
    fights = {f"-{number}": stage["fight"] for number, stage in _fight_stages(data).items()}
    return {number: fight for number, fight in fights.items() if isinstance(fight, dict) and "map" in fight}


def _fight_stages(data: Data) -> dict[int, Data]:
    stages = data["stages"][:MOST_STAGES] if isinstance(data.get("stages"), list) else []
    return {number: stage for number, stage in enumerate(stages, 1) if isinstance(stage, dict) and "fight" in stage}


def is_archive(content: bytes) -> bool:
    """Whether this looks like what `download` packs. A workbook is a ZIP archive too."""
    return content.startswith(b"PK") and _MAIN.encode() in content


def unpacked(content: bytes, pictures: Pictures) -> Data:
    """The data that `download` was given, not yet checked. Its pictures are added to the store."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # Someone who packs the files again may put them in a folder.
            names = {name.rpartition("/")[2]: name for name in archive.namelist()}

            def read(name: str, limit: int) -> bytes:
                with archive.open(names[name]) as file:
                    return file.read(limit + 1)

            data = _mapping(read(_MAIN, limits.ENCOUNTER_BYTES), _MAIN, limits.ENCOUNTER_BYTES)
            for stage in _fight_stages(data).values():
                if (name := str(stage["fight"])) in names:
                    stage["fight"] = _mapping(read(name, limits.ENCOUNTER_BYTES), name, limits.ENCOUNTER_BYTES)
            # Stages may have been moved in the file since, so each says which map is its own.
            for holder in _holders(data).values():
                name = str(_without(holder.get("map")).get("use", _MAP.format("")))
                keys = _mapping(read(name, limits.MAP_TEXT_BYTES), name, limits.MAP_TEXT_BYTES)
                if (file := str(_without(keys.get("picture")).get("file", _PICTURE.format("")))) in names:
                    kept = pictures.add(read(file, limits.PICTURE_BYTES))
                    keys["picture"] = _without(keys.get("picture"), "file") | {"id": kept.id}
                holder["map"] = keys | _without(holder.get("map"), "use")
    except AffrayError:
        raise
    except Exception:  # zipfile and its codecs raise errors of many kinds for a damaged file
        raise InputError(_NOT_OURS) from None
    return data


def imported_map(content: bytes, pictures: Pictures, hexes: bool = False) -> Data:
    """The keys of a map from a Universal VTT file. Its picture is added to the store."""
    check_size(content, limits.MAP_BYTES)
    document = read_export(decode(content))
    if not universal_vtt.is_universal_vtt(document):
        raise InputError(universal_vtt.NOT_ONE)
    plan = universal_vtt.read_plan(document)
    return keys_of_plan(plan, hexes, {"id": pictures.add(plan.picture).id} if plan.picture else {})


def _without(value: object, *keys: str) -> Data:
    return {name: part for name, part in value.items() if name not in keys} if isinstance(value, dict) else {}


def _mapping(content: bytes, name: str, limit: int) -> Data:
    report = Report()
    document = read_document(content, name, report, limit)
    report.raise_any()
    if not isinstance(document, PlacedDict):
        raise InputError(_NOT_OURS)
    plain: Data = json.loads(json.dumps(document, default=str))
    return plain
