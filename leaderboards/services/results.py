"""Keeping results in step with attempts, their players and staff's decisions. Every change goes through `_result`."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.engine.moves import read_log
from games.engine.score import Score
from games.models import Attempt, Daily, Edition, Status
from kabale.live import announce
from kabale.prepared import Prepared
from leaderboards.fair_play import QUICKEST_WIN_MS, is_copy, too_fast
from leaderboards.models import LISTING_ASIDE, Decision, FixedListing, LeagueAward, Listing, Result, SetAside, Verdict
from leaderboards.scoring import key_of
from leaderboards.services import awarding, tallies
from leaderboards.topics import board_topic, player_topic

BATCH = 500
DERIVED = ("player_id", "daily_id", "day", "key", "time_ms", "won", "too_fast", "set_aside", "listing", "hidden")

Change = tuple[Result | None, Result | None]  # what is stored, and what should be

_FACTS = (
    *("pk", "player", "daily", "daily__day", "status", "cards_up", "helps", "moves", "time_ms", "log", "arrivals"),
    *("player__guest_id", "player__is_bot", "player__on_public_boards", "fixed_listing__listing", "hidden"),
    *("daily__settled_at", "daily__edition", "daily__solution", "rehearsed", "checkpoint", "accepted"),
)


def enter(attempt: Attempt) -> None:
    """For the transaction that has just ended a ranked attempt, and so holds its lock."""
    for facts in _FACTS_OF_ONE.rows(attempt.pk):
        apply([(None, result := _result(facts))])
        if facts[_FACTS.index("daily__settled_at")]:  # too early, by a wrong clock, or without this attempt
            awarding.mark_days_stale([result.day])


@transaction.atomic
def refresh(attempts: QuerySet[Attempt]) -> None:
    ids = lock(attempts)
    for start in range(0, len(ids), BATCH):
        mend(differences(ids[start : start + BATCH]))


def lock(attempts: QuerySet[Attempt]) -> list[UUID]:
    """Those in play too, so that one that ends meanwhile is derived after this transaction commits."""
    return list(attempts.select_for_update(no_key=True, of=["self"]).order_by("pk").values_list("pk", flat=True))


def mend(changes: Sequence[Change]) -> None:
    apply(changes)
    awarding.mark_stale({result.daily_id for change in changes for result in change if result})


def differences(attempt_ids: Collection[UUID]) -> list[Change]:
    stored = Result.objects.in_bulk(attempt_ids)
    wanted = {result.pk: result for result in map(_result, _facts_of(*attempt_ids))}
    pairs = [(stored.get(pk), wanted.get(pk)) for pk in attempt_ids]
    return [(old, new) for old, new in pairs if fields_of(old) != fields_of(new)]


def _facts_of(*attempt_ids: UUID) -> QuerySet[Attempt, Any]:
    hiding = Decision.objects.standing(Verdict.HIDE).filter(attempt=OuterRef("pk"))
    barring = Decision.objects.standing(Verdict.BAR).filter(player=OuterRef("player"))
    accepting = Decision.objects.standing(Verdict.CLEAR).filter(attempt=OuterRef("pk"))
    over = Attempt.objects.filter(pk__in=attempt_ids, ranked=True).exclude(status=Status.PLAYING)
    return over.annotate(hidden=Exists(hiding) | Exists(barring), accepted=Exists(accepting)).values_list(*_FACTS)


_FACTS_OF_ONE = Prepared(_facts_of, UUID)


def apply(changes: Sequence[Change]) -> None:
    for old, new in changes:
        if old and new:
            new.save(force_update=True)
        elif old:
            old.delete()  # a receiver takes it off the tallies, as when its attempt is deleted
    Result.objects.bulk_create([new for old, new in changes if new and not old])
    tallies.record([new for _old, new in changes if new], [old for old, new in changes if old and new])
    _announce(result for change in changes for result in change if result)


def strike_off(result: Result) -> None:
    """For a result that has been deleted."""
    if result.listing != Listing.NOWHERE:
        tallies.record(removed=[result])
        awarding.mark_stale([result.daily_id])
        _announce([result])


def follow_player(player: Player) -> None:
    """Open boards follow a player's settings. On closed ones, the player stays listed as at the close."""
    now = timezone.now()
    listing = listing_of(guest=player.is_guest, bot=player.is_bot, public=player.on_public_boards)
    fix_listings(player.results.filter(daily__closes_at__lte=now).exclude(listing=listing, set_aside=""))
    refresh(player.attempts.filter(ranked=True, closes_at__gt=now))


def carry_over(player: Player, attempts: Sequence[Attempt]) -> None:
    """An attempt that reaches an account after its day has closed counts for history and streak only."""
    now = timezone.now()
    late = [attempt for attempt in attempts if attempt.ranked and attempt.closes_at and attempt.closes_at <= now]
    fixed = [FixedListing(attempt=attempt, listing=Listing.NOWHERE) for attempt in late]
    FixedListing.objects.bulk_create(fixed, BATCH, ignore_conflicts=True)
    refresh(Attempt.objects.filter(pk__in=[attempt.pk for attempt in attempts if attempt.daily_id]))
    announce(player_topic(player.pk))


def reopen(daily: Daily) -> None:
    """The board gives no points yet, and follows its players' settings again."""
    FixedListing.objects.filter(attempt__daily=daily, attempt__player__is_active=True).delete()
    LeagueAward.objects.filter(daily=daily).delete()
    refresh(daily.attempts.filter(ranked=True))
    awarding.mark_days_stale([daily.day])


def listing_of(*, guest: bool, bot: bool, public: bool) -> Listing:
    if guest:
        return Listing.NOWHERE
    if not public:
        return Listing.LEAGUES
    return Listing.BOTS if bot else Listing.PEOPLE


def fields_of(result: Result | None) -> dict[str, object]:
    return {name: getattr(result, name) for name in DERIVED} if result else {}


def fix_listings(results: QuerySet[Result]) -> None:
    """They stay listed where they are, whatever becomes of their players' settings."""
    fixed = [FixedListing(attempt_id=result.pk, listing=result.own_listing) for result in results]
    FixedListing.objects.bulk_create(fixed, BATCH, ignore_conflicts=True)


def _result(row: Sequence[Any]) -> Result:
    facts = dict(zip(_FACTS, row, strict=True))
    listing, bot, won = facts["fixed_listing__listing"], facts["player__is_bot"], facts["status"] == Status.WON
    if listing is None:
        guest = facts["player__guest_id"] is not None
        listing = listing_of(guest=guest, bot=bot, public=facts["player__on_public_boards"])
    score = Score(facts["cards_up"], facts["helps"], facts["moves"])
    is_fast = won and too_fast(read_log(facts["log"]), Attempt(arrivals=facts["arrivals"]).appends)
    is_judged = won and score.net and listing != Listing.BOTS and facts["daily__edition"] >= Edition.HOUSE
    set_aside = _suspicion(facts, is_fast) if is_judged and not facts["accepted"] else ""
    return Result(
        attempt_id=facts["pk"],
        player_id=facts["player"],
        daily_id=facts["daily"],
        day=facts["daily__day"],
        key=key_of(score),
        time_ms=facts["time_ms"],
        won=won,
        too_fast=is_fast and listing in (Listing.PEOPLE, Listing.LEAGUES),
        set_aside=set_aside,
        listing=LISTING_ASIDE[listing] if set_aside else listing,
        hidden=facts["hidden"],
    )


def _suspicion(facts: dict[str, Any], is_fast: bool) -> str:
    if is_fast or facts["time_ms"] <= QUICKEST_WIN_MS:
        return SetAside.TOO_FAST
    if is_copy(read_log(facts["checkpoint"].get("standing", "")), read_log(facts["daily__solution"])):
        return SetAside.COPIED
    return SetAside.REHEARSED if facts["rehearsed"] else ""


def _announce(results: Iterable[Result]) -> None:
    listed = [result for result in results if result.listing != Listing.NOWHERE]
    announce(
        *{board_topic(result.daily_id) for result in listed}, *{player_topic(result.player_id) for result in listed}
    )
