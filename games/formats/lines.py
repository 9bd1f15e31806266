"""A line of a board: its label, its words, and where they stand."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

from games.engine.cards import SUIT_SYMBOLS, find_card
from games.formats.ranks import find_rank

_LABEL = re.compile(r"""[\s"'>*•-]*+(?:([^\W\d]*+)[ #]*+\d*+\s*+:|\d{1,2}[.)]\s|[\[(] *\d{1,2} *[\])]:?(?=\s*\w))""")
_BULLET = re.compile(r"""(?:[\s"']*(?:[>*•]|-(?!-)))*""")
_CELL_ENDS = "\t,;|"
_LETTER = rf"""[^\s\u200b{_CELL_ENDS}"'“”‘’\[\]()]"""
_CARD_APART = rf"(?:10|Kn|[2-9TJQKAED]) +(?:[CDHS]|[{SUIT_SYMBOLS}♧♢♡♤])(?!{_LETTER})"
_WORD = re.compile(rf"(?i){_CARD_APART}|{_LETTER}+")
_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\ufeff\ufe0e\ufe0f\x1a\x1e]")


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    label: str  # as in `Foundations:` or `t3:`
    words: list[str]
    spans: list[tuple[int, int]]

    @classmethod
    def read(cls, number: int, text: str) -> "Line":
        text = unicodedata.normalize("NFKC", _UNSEEN.sub("", text))
        label = _LABEL.match(text)
        before = label or _BULLET.match(text)
        found = [word for word in _WORD.finditer(text, before.end() if before else 0) if word[0].strip("-=_:")]
        if len(found) > 1 and found[0][0].isdecimal() and all(find_card(word[0]) for word in found[1:]):
            del found[0]  # the number of the pile
        name = (label[1] or "").lower() if label else ""
        return cls(number, text, name, [word[0] for word in found], [word.span() for word in found])

    @property
    def mostly_cards(self) -> bool:
        return 2 * sum(find_card(word) is not None for word in self.words) > len(self.words)

    @property
    def ranks(self) -> list[str]:
        """Its words where none has a suit. There, `7 D` is a seven and a Danish queen."""
        return [part for word in self.words for part in word.split()]

    @property
    def only_ranks(self) -> bool:
        return all(map(find_rank, self.ranks)) and not all(map(find_card, self.words))

    def places_under(self, above: "Line") -> list[int] | None:
        """Under which word of `above` each of its words stands, or None if it has gaps that do not line up."""
        if any(end in self.text.strip() for end in _CELL_ENDS):
            cells = above._cells()
            places = [cells.index(cell) for cell in self._cells() if cell in cells]
        else:
            places = [
                place
                for start, end in self.spans
                for place, span in enumerate(above.spans)
                if start == span[0] or end == span[1]
            ]
        if len(set(places)) == len(places) == len(self.words):
            return places
        gaps = {self.text[left[1] : right[0]] for left, right in pairwise(self.spans)}
        has_gap = len(gaps) > 1 and max(map(len, gaps)) > min(map(len, gaps)) + 1
        return None if has_gap else list(range(len(self.words)))

    def _cells(self) -> list[int]:
        return [sum(self.text.count(end, 0, start) for end in _CELL_ENDS) for start, _end in self.spans]
