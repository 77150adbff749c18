"""Decompresses files, with a limit on the result, which can be far larger than the file."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable
from typing import Any

from crosstopic.errors import CrosstopicError
from crosstopic.reading import limits

PACKED_SUFFIXES = (".gz", ".bz2", ".xz")
_OPENERS: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b\x08": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
}


def unpacked(data: bytes, earlier: int = 0) -> bytes:
    """Return the content of a gzip, bzip2 or xz file. Other data is returned unchanged.

    `earlier` is the size of other files that count towards the same limit.
    """
    opener = next((opener for signature, opener in _OPENERS.items() if re.match(signature, data)), None)
    if opener is None:
        return data
    content = io.BytesIO()
    try:
        with opener(io.BytesIO(data)) as stream:
            while content.write(stream.read(limits.MEGABYTE)):
                limits.check_unpacked(earlier + content.tell())
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise CrosstopicError(f"The compressed file is damaged or cut short: {error}.") from error
    return content.getvalue()
