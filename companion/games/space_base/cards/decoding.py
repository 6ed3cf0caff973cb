"""Text files, in whichever encoding an editor or a spreadsheet saved them."""

import unicodedata

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman")


def decode(data: bytes) -> str:
    """Accents come out composed, as everywhere but on macOS."""
    import chardet  # its tables are large, and most evenings import nothing

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    return unicodedata.normalize("NFC", data.decode(encoding or "utf-8", errors="replace"))
