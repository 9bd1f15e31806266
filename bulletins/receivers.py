from typing import Any

from django.dispatch import Signal, receiver

from bulletins import chats
from bulletins.models import Chat, Event
from bulletins.tasks import post_to_chats
from kabale.background import enqueue
from races.models import Tournament
from races.tournaments.running import tournament_ended, tournament_started


@receiver([tournament_started, tournament_ended])
def tell_of_tournament(signal: Signal, tournament: Tournament, **kwargs: Any) -> None:
    if tournament.league_id:
        event = Event.START if signal is tournament_started else Event.PODIUM
        chats.note(Chat.objects.filter(league=tournament.league_id), event, tournament.pk)
        enqueue(post_to_chats)
