"""Reads files and decodes them to plain text."""

import errno
import json
from pathlib import Path

from affray.errors import InputError
from affray.formats.kinds import binary_kind
from affray.i18n import msg

# If it could also guess MacRoman, or UTF-16 without a byte order mark, the library would misread some common files.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_NOT_TEXT = msg("This is not a text file, or its encoding is not known. Save it as UTF-8.")
_INVALID_NAME = msg("its name is not valid")
_REASONS: dict[int | None, str] = {
    **dict.fromkeys((errno.EACCES, errno.EPERM), msg("permission denied")),
    **dict.fromkeys((errno.EINVAL, errno.ENAMETOOLONG, errno.ELOOP), _INVALID_NAME),
    errno.ENOENT: msg("there is no such file or folder"),
    errno.EISDIR: msg("it is a folder"),
    errno.EEXIST: msg("it is a file"),
    errno.ENOTDIR: msg("a part of its path is a file"),
    errno.ENOSPC: msg("the disk is full"),
    errno.EROFS: msg("the disk is read-only"),
    errno.EIO: msg("the disk reported an error"),
}


class NotTextError(InputError):
    """A file is of a known kind that is not text."""


def read_bytes(path: Path, limit: int) -> bytes:
    """Read a file, stopping as soon as it is known to be larger than `limit`."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(msg("The file cannot be read: {reason}.", reason=system_reason(error))) from None


def system_reason(error: OSError | ValueError) -> str:
    """Why a file could not be used. Only a rare error is left in the operating system's words."""
    if not isinstance(error, OSError):
        return _INVALID_NAME
    return _REASONS.get(error.errno) or (error.strerror or type(error).__name__).lower()


def check_size(content: str | bytes, limit: int) -> None:
    if not fits(content, limit):
        most = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit // 2**10} KB"
        raise InputError(msg("The file is too large: the limit is {limit}.", limit=most))


def fits(content: str | bytes, limit: int) -> bool:
    if isinstance(content, str) and len(content) <= limit:
        content = content.encode("utf-8", "replace")
    return len(content) <= limit


def decode(content: str | bytes) -> str:
    """Text with plain line feeds and no byte order mark."""
    text = content if isinstance(content, str) else _from_bytes(content)
    # Some Windows tools end a file with Ctrl-Z or pad it with zeros.
    text = text.lstrip("\ufeff").rstrip("\x1a\x00")
    if "\x00" in text:
        raise InputError(_NOT_TEXT)
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _from_bytes(content: bytes) -> str:
    # Imported here, as workers and saved fights never read a file.
    from charset_normalizer import from_bytes

    if kind := binary_kind(content):
        raise NotTextError(msg("This seems to be {kind}, and not plain text.", kind=kind))
    # This knows UTF-16 without a byte order mark by the zero in its first character, which no other text has.
    if (encoding := json.detect_encoding(content)) in ("utf-16-le", "utf-16-be"):
        content = "\ufeff".encode(encoding) + content
    # The library judges samples by how much they look like prose, which tables and names do not. With an empty
    # sample it goes only by the byte order mark, and by which encodings are valid for the whole file.
    match = from_bytes(content, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if match is None:
        raise InputError(_NOT_TEXT)
    return str(match)
