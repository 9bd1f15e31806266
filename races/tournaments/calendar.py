"""A tournament as a calendar file."""

from datetime import timedelta

from django.utils import timezone
from icalendar import Alarm, Calendar, Event

from races.models import Tournament
from races.tournaments.running import PAUSE

REMINDER = timedelta(minutes=5)


def as_calendar(tournament: Tournament, link: str) -> bytes:
    """In the site's zone, so that a weekly one follows summer time as the site does."""
    starts_at = timezone.localtime(tournament.starts_at, timezone.get_default_timezone()).replace(microsecond=0)
    rounds = len(tournament.games)
    event = Event()
    event.add("uid", str(tournament.series))
    event.add("dtstamp", timezone.now())
    event.add("dtstart", starts_at)
    event.add("dtend", starts_at + rounds * timedelta(minutes=tournament.minutes) + (rounds - 1) * PAUSE)
    event.add("summary", tournament.name)
    for field in ("description", "url"):
        event.add(field, link)
    if tournament.weekly:
        event.add("rrule", {"freq": "weekly"})
    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", tournament.name)
    alarm.add("trigger", -REMINDER)
    event.add_component(alarm)
    calendar = Calendar()
    calendar.add("prodid", "-//Kabale//Tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    calendar.add_missing_timezones(starts_at.date() - timedelta(days=366), starts_at.date() + timedelta(days=3660))
    return bytes(calendar.to_ical())
