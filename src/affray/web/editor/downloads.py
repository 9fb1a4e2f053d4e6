"""Sends files for the browser to save."""

import re
from urllib.parse import quote

from fastapi import Response

from affray.formats import limits
from affray.formats.words import fold
from affray.i18n import ProperName, translate
from affray.table.storage import map_transfers
from affray.table.storage.library import Data
from affray.table.storage.pictures import Pictures
from affray.table.storage.store import Store


def download(content: str | bytes, name: str, suffix: str, media_type: str) -> Response:
    """A file download. The name is the GM's own text, so only its letters and digits reach the header."""
    stem = "-".join(re.findall(r"[^\W_]+", translate(ProperName(name))))[: limits.NAME] or "affray"
    plain = "-".join(re.findall(r"[a-z0-9]+", fold(stem))) or "affray"
    disposition = f"attachment; filename=\"{plain}{suffix}\"; filename*=UTF-8''{quote(stem)}{suffix}"
    content = content.encode(errors="replace") if isinstance(content, str) else content
    return Response(content, media_type=media_type, headers={"content-disposition": disposition})


def download_data(data: Data, name: str, store: Store) -> Response:
    """An encounter, an adventure or a map as YAML, or as an archive if it has pictures."""
    content, suffix, media_type = map_transfers.download(data, Pictures(store))
    return download(content, name, suffix, media_type)
