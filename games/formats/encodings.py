"""Text from bytes, whichever way an editor, a shell or a spreadsheet saved them."""

import re
from io import BufferedReader, TextIOWrapper

from charset_normalizer import from_bytes

from games.engine.messages import InputError, _

BUFFER_SIZE = 1024 * 1024  # open a source with this, for `as_text` sees no more than its buffer
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252"]
UNKNOWN_ENCODING = _("this is not text in a known encoding: save it as UTF-8")

_LAST_CHARACTER = re.compile(rb"(?<!\0)[\xc2-\xf4][\x80-\xbf]{0,2}\Z")  # which the buffer may have cut in two


def as_text(source: BufferedReader) -> TextIOWrapper:
    """Its start decides the encoding, so that a file is streamed and a pipe is answered at once."""
    match = from_bytes(_LAST_CHARACTER.sub(b"", source.peek()), cp_isolation=ENCODINGS).best()
    if match is None:
        raise InputError(UNKNOWN_ENCODING)
    return TextIOWrapper(source, match.encoding, "replace")
