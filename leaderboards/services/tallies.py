"""Counts kept beside each public board, so that a rank is a sum of a few hundred rows however many have played."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, OuterRef, QuerySet, Sum, Value

from kabale.prepared import Prepared
from leaderboards.models import Counted, Listing, Result, Tally
from leaderboards.scoring import ALL_CARDS, band_of, keys_in, score_of
from leaderboards.services.locks import one_at_a_time

PUBLIC = (Listing.PEOPLE, Listing.BOTS)
BATCH = 500

Slot = tuple[int, int, int, int]  # daily, listing, what is counted, and its value
_SLOT = ("daily", "listing", "counted", "value")


def counted_in(key: int) -> Iterator[tuple[int, int]]:
    yield Counted.BAND, band_of(key)
    yield Counted.KEY, key
    if (score := score_of(key)).cards_up == ALL_CARDS:
        yield Counted.MOVES_OF_A_WIN, score.moves


def record(added: Iterable[Result] = (), removed: Iterable[Result] = ()) -> None:
    changes = Counter(_slots(added))
    changes.subtract(_slots(removed))
    add(changes)


def add(changes: Mapping[Slot, int], *, folded: bool = False) -> None:
    rows = [
        Tally(daily_id=daily_id, listing=listing, counted=counted, value=value, count=count, folded=folded)
        for (daily_id, listing, counted, value), count in changes.items()
        if count
    ]
    Tally.objects.bulk_create(rows, BATCH)


def fold() -> None:
    """Replaces the rows that finishes have added by their sums. No reader can tell."""
    fresh = Tally.objects.filter(folded=False)
    if not fresh.exists():
        return
    with one_at_a_time("fold tallies"):
        same_slot = fresh.filter(**{field: OuterRef(field) for field in _SLOT})
        rows = Tally.objects.filter(Exists(same_slot), daily__in=fresh.values("daily"))
        ids, sums = [], Counter[Slot]()
        for pk, daily_id, listing, counted, value, count in rows.values_list("pk", *_SLOT, "count"):
            ids.append(pk)
            sums[daily_id, listing, counted, value] += count
        for start in range(0, len(ids), BATCH):
            Tally.objects.filter(pk__in=ids[start : start + BATCH]).delete()
        add(sums, folded=True)


def shortfall(daily_id: int) -> dict[Slot, int]:
    """What must be added for a daily's tallies to match its results. One query reads both, so play may go on."""
    of_results = -1
    shown = Result.objects.filter(daily=daily_id, listing__in=PUBLIC, hidden=False)
    results = shown.values_list("listing", Value(of_results), "key").annotate(total=Count("*"))
    tallies = (
        Tally.objects.filter(daily=daily_id).values_list("listing", "counted", "value").annotate(total=Sum("count"))
    )
    missing = Counter[Slot]()
    for listing, counted, value, total in tallies.union(results, all=True):
        if counted == of_results:
            missing.update({(daily_id, listing, *slot): total for slot in counted_in(value)})
        else:
            missing[daily_id, listing, counted, value] -= total
    return {slot: count for slot, count in missing.items() if count}


def _slots(results: Iterable[Result]) -> Iterator[Slot]:
    for result in results:
        if result.listing in PUBLIC and not result.hidden:
            yield from ((result.daily_id, result.listing, *slot) for slot in counted_in(result.key))


# How many on a board have each score. A public board reads its tallies; a league is small enough to count.


@dataclass(frozen=True, slots=True)
class Place:
    ahead: int
    level: int  # with the same key

    @property
    def rank(self) -> int:
        return self.ahead + 1


class Counts:
    def __init__(self, counts: Iterable[tuple[int, int, int]]) -> None:
        self._of: dict[int, dict[int, int]] = {counted: {} for counted in Counted}
        for counted, value, count in sorted(counts):
            if count:
                self._of[counted][value] = count
        self.wins_by_moves = self._of[Counted.MOVES_OF_A_WIN]
        self.total = sum(self._of[Counted.BAND].values())

    def _by_key(self, lowest: int, highest: int) -> dict[int, int]:
        return {key: count for key, count in self._of[Counted.KEY].items() if lowest <= key <= highest}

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
        """The key of the row at `offset`, and how many rows have a better one. None past the end."""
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


def counts_of(keys: Iterable[int]) -> Counts:
    counts = Counter(slot for key in keys for slot in counted_in(key))
    return Counts((*slot, count) for slot, count in counts.items())
