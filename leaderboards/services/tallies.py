"""Counts kept beside each public board, so that a rank is a sum of a few hundred rows however many have played."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from django.db.models import Count, Exists, OuterRef, Sum, Value

from leaderboards.models import Counted, Listing, Result, Tally
from leaderboards.scoring.order import ALL_CARDS, band_of, score_of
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
