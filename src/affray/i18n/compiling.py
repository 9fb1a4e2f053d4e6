"""Compiles a catalogue to gettext's binary form. That takes half a second, so the user's cache folder keeps it."""

import hashlib
import io
import json
from contextlib import suppress
from pathlib import Path

# Flags on a catalogue's entries.
PROPER_NAME = "proper-name"
THING_NAME = "thing-name"


def compiled(path: Path) -> tuple[dict[str, list[str]], bytes]:
    """The names that have each flag in a .po file, and its binary form."""
    names, _, binary = _cached(path.read_bytes(), path.stem).partition(b"\n")
    return json.loads(names), binary


def _cached(source: bytes, language: str) -> bytes:
    """A kept copy begins with its checksum, so one that is damaged or half written is made again."""
    from platformdirs import user_cache_path

    version = _checksum(source + Path(__file__).read_bytes())  # this file too, as it decides what a copy holds
    kept = user_cache_path("affray", appauthor=False) / f"{language}-{version.decode()}"
    with suppress(OSError):
        checksum, _, content = kept.read_bytes().partition(b"\n")
        if checksum == _checksum(content):
            return content
    content = _compile(source, language)
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(_checksum(content) + b"\n" + content)
    return content


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest()[:16].encode()


def _compile(source: bytes, language: str) -> bytes:
    """A line of JSON with the flagged names, and then the binary form."""
    from babel.messages import mofile, pofile

    entries = pofile.read_po(io.BytesIO(source), locale=language)
    binary = io.BytesIO()
    mofile.write_mo(binary, entries)
    names = {flag: [entry.id for entry in entries if flag in entry.flags] for flag in (PROPER_NAME, THING_NAME)}
    return json.dumps(names).encode() + b"\n" + binary.getvalue()
