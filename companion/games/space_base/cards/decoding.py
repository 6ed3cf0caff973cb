"""Text files, in whichever encoding an editor or a spreadsheet saved them."""

import re
import unicodedata

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman")


def decode(data: bytes) -> str:
    """Accents come out composed, as everywhere but on macOS."""
    import chardet  # its tables are large, and most evenings import nothing

    # Figures and notation would drown the few accents. The first cell has any byte order mark.
    first, *cells = re.split(rb"[,;|\t\r\n]", data)
    words = b" ".join([first, *(cell for cell in cells if not cell.isascii()), b""])
    encoding = chardet.detect(words, include_encodings=_ENCODINGS, max_bytes=len(words) + 1)["encoding"]
    return unicodedata.normalize("NFC", data.decode(encoding or "utf-8", errors="replace"))
