"""How many on a board have each score. A public board reads its tallies; a league is small enough to count."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet, Sum

from kabale.prepared import Prepared
from leaderboards.models import Counted, Listing, Tally
from leaderboards.scoring.order import band_of, keys_in
from leaderboards.services.tallies import counted_in


@dataclass(frozen=True, slots=True)
class Place:
    ahead: int
    level: int  # with the same key

    @property
    def rank(self) -> int:
        return self.ahead + 1


class Counts(ABC):
    def __init__(self, counts: Iterable[tuple[int, int, int]]) -> None:
        self._of: dict[int, dict[int, int]] = {counted: {} for counted in Counted}
        for counted, value, count in sorted(counts):
            if count:
                self._of[counted][value] = count
        self.wins_by_moves = self._of[Counted.MOVES_OF_A_WIN]
        self.total = sum(self._of[Counted.BAND].values())

    @abstractmethod
    def _by_key(self, lowest: int, highest: int) -> dict[int, int]: ...

    def places_of(self, keys: Collection[int]) -> dict[int, Place]:
        """For keys that lie close together, whether or not anybody on the board has them."""
        band = band_of(min(keys))
        ahead = sum(count for better, count in self._of[Counted.BAND].items() if better < band)
        counts, places = self._by_key(keys_in(band).start, max(keys)), {}
        for key in sorted({*counts, *keys}):
            places[key] = Place(ahead, counts.get(key, 0))
            ahead += counts.get(key, 0)
        return places

    def seek(self, offset: int) -> tuple[int, int] | None:
        """The key of the line at `offset`, and how many lines have a better one. None past the end."""
        ahead = 0
        for band, in_band in self._of[Counted.BAND].items():
            if ahead + in_band <= offset:
                ahead += in_band
                continue
            for key, level in sorted(self._by_key(keys_in(band).start, keys_in(band)[-1]).items()):
                if ahead + level > offset:
                    return key, ahead
                ahead += level
        return None


def _sums(daily_id: int, listing: int, one: int, other: int, lowest: int, highest: int) -> QuerySet[Tally, Any]:
    wanted = Tally.objects.filter(
        daily=daily_id, listing=listing, counted__in=(one, other), value__range=(lowest, highest)
    )
    return wanted.values_list("counted", "value").annotate(Sum("count"))


_SUMS = Prepared(_sums, *[int] * 6)
_ANY_VALUE = (0, 2**62)


class TalliedCounts(Counts):
    def __init__(self, daily_id: int, listing: Listing) -> None:
        self._board = daily_id, listing.value
        super().__init__(self._sums(Counted.BAND, Counted.MOVES_OF_A_WIN, *_ANY_VALUE))

    def _by_key(self, lowest: int, highest: int) -> dict[int, int]:
        return {key: count for _counted, key, count in self._sums(Counted.KEY, Counted.KEY, lowest, highest)}

    def _sums(self, one: Counted, other: Counted, lowest: int, highest: int) -> list[tuple[int, int, int]]:
        return _SUMS.rows(*self._board, one.value, other.value, lowest, highest)


class ListedCounts(Counts):
    def __init__(self, keys: Iterable[int]) -> None:
        counts = Counter(slot for key in keys for slot in counted_in(key))
        super().__init__((*slot, count) for slot, count in counts.items())

    def _by_key(self, lowest: int, highest: int) -> dict[int, int]:
        return {key: count for key, count in self._of[Counted.KEY].items() if lowest <= key <= highest}
