"""Who is due a reminder, and sending it once."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from itertools import chain
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import Player
from bulletins.reminders import push
from bulletins.reminders.models import Subscription
from games.engine.catalog import GAMES
from games.models import Attempt, Daily
from games.services.dailies import ONE_DAY, featured_among, todays_dailies
from games.wording import say
from leaderboards.models import Result
from leaderboards.services.days import streak_of
from races.models import Tournament

MOST_DEVICES = 10
STREAK_WARNING = timedelta(hours=3)  # before the day ends
TOURNAMENT_WARNING = timedelta(minutes=10)
SECONDS_A_RUN = 30  # the next run takes the rest


@dataclass(frozen=True, slots=True)
class Reminder:
    subscription: Subscription
    mark: dict[str, Any]  # the field that says that it has been sent, and its new value
    words: Callable[[], tuple[str, str]]  # the text and the page that it opens, in the active language
    good_for: timedelta


def subscribe(player: Player, endpoint: str, **wishes: Any) -> None:
    """A device belongs to whoever last asked on it. Past `MOST_DEVICES`, the player's oldest is dropped."""
    Subscription.objects.update_or_create(endpoint=endpoint, defaults={"player": player, **wishes})
    surplus = player.subscriptions.order_by("-pk").values_list("pk", flat=True)[MOST_DEVICES:]
    Subscription.objects.filter(pk__in=list(surplus)).delete()


def send_due() -> None:
    """Safe to run twice, or in two workers at once."""
    key, until = push.signing_key(), time.monotonic() + SECONDS_A_RUN
    if not Subscription.objects.exists():
        return
    dailies = todays_dailies()
    for reminder in chain(_of_tournaments(), _of_streaks(dailies), _of_the_deal(featured_among(dailies))):
        _send(reminder, key)
        if time.monotonic() > until:
            return


def _send(reminder: Reminder, key: Any) -> None:
    subscription = reminder.subscription
    row, before = (
        Subscription.objects.filter(pk=subscription.pk),
        {name: getattr(subscription, name) for name in reminder.mark},
    )
    if not row.filter(**before).update(**reminder.mark):
        return
    with translation.override(subscription.language):
        text, page = reminder.words()
        message = {"title": settings.KABALE_SITE_NAME, "text": text, "page": page, "stop": _("Stop reminders")}
        delivery = push.send(subscription, key, message, int(reminder.good_for.total_seconds()))
        if delivery is push.Delivery.GONE:
            row.delete()
        elif delivery is push.Delivery.LATER:
            row.update(**before)


def _not_reminded_on(daily: Daily) -> QuerySet[Subscription]:
    return Subscription.objects.filter(player__is_active=True).exclude(reminded_on=daily.day)


def _of_the_deal(daily: Daily) -> Iterator[Reminder]:
    def words() -> tuple[str, str]:
        return _("Today’s deal is ready: %(game)s.") % {"game": say(GAMES[daily.game].name)}, reverse(
            "front-in-language"
        )

    now, their_hour = timezone.now(), Q(pk=None)
    for zone in Subscription.objects.values_list("zone", flat=True).distinct():
        their_hour |= Q(zone=zone, hour=now.astimezone(ZoneInfo(zone)).hour)
    played = Attempt.objects.filter(player=OuterRef("player"), daily=daily, ranked=True)
    for subscription in _not_reminded_on(daily).filter(their_hour).exclude(Exists(played)):
        yield Reminder(subscription, {"reminded_on": daily.day}, words, daily.ends_at - now)


def _of_streaks(dailies: list[Daily]) -> Iterator[Reminder]:
    def words(player: Player) -> tuple[str, str]:
        return _("Win a deal today to make it %(days)d days in a row.") % {
            "days": streak_of(player).current + 1
        }, reverse("games")

    day, left = dailies[0].day, dailies[0].ends_at - timezone.now()
    if left > STREAK_WARNING:
        return
    wins = Result.objects.filter(player=OuterRef("player"), won=True)
    at_risk = _not_reminded_on(dailies[0]).filter(Exists(wins.filter(day=day - ONE_DAY)), streak=True)
    for subscription in at_risk.exclude(Exists(wins.filter(day=day))).select_related("player"):
        if subscription.player.results.filter(day=day).count() < len(dailies):
            yield Reminder(subscription, {"reminded_on": day}, partial(words, subscription.player), left)


def _of_tournaments() -> Iterator[Reminder]:
    """To those who have joined, and to the members of its league."""

    def words(tournament: Tournament) -> tuple[str, str]:
        return _("%(tournament)s starts in a few minutes.") % {
            "tournament": tournament.name
        }, tournament.get_absolute_url()

    now = timezone.now()
    soon = Tournament.objects.filter(ended_at=None, starts_at__range=(now, now + TOURNAMENT_WARNING))
    for tournament in soon.order_by("starts_at"):
        concerned = Q(player__in=tournament.entrants.filter(has_left=False).values("player"))
        if tournament.league:
            concerned = Q(player__in=tournament.league.memberships.values("player"))
        asking = Subscription.objects.filter(concerned, tournaments=True, player__is_active=True)
        for subscription in asking.filter(told_until__lt=tournament.starts_at):
            mark = {"told_until": tournament.starts_at}
            yield Reminder(subscription, mark, partial(words, tournament), tournament.starts_at - now)
