"""Text from bytes, whichever way an editor, a shell or a spreadsheet saved them."""

import codecs
from io import BufferedReader, TextIOWrapper

# UTF-32's mark begins like UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_AS_WINDOWS_TEXT = "kabale-windows-text"


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_AS_WINDOWS_TEXT, _as_windows_text)


def as_text(source: BufferedReader) -> TextIOWrapper:
    """UTF-8, UTF-16 or UTF-32, with any line ends. Bytes that are not UTF-8 are read as Windows-1252."""
    encoding = _encoding(source.peek(4)[:64])
    return TextIOWrapper(source, encoding, _AS_WINDOWS_TEXT if encoding == "utf-8" else "replace")


def _encoding(start: bytes) -> str:
    if marked := next((encoding for mark, encoding in _MARKS if start.startswith(mark)), None):
        return marked
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) // 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"
