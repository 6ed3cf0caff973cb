"""Text files, in whichever encoding an editor or a spreadsheet saved them."""

import codecs
import unicodedata


def decode(data: bytes) -> str:
    """Accents come out composed, as everywhere but on macOS."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return unicodedata.normalize("NFC", text)
