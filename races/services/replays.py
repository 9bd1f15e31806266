"""Everybody's moves, once nobody can use them."""

from django.utils.translation import gettext as _

from games.models import Attempt
from kabale.refusals import RefusalError, not_found
from races.models import Phase, Race


def attempt_to_replay(race: Race, seat_id: int) -> Attempt:
    if race.phase != Phase.OVER:
        raise RefusalError(409, "not_over", _("Replays open when the race is over."))
    racer = race.racers.select_related("attempt").filter(pk=seat_id).first()
    if racer is None or racer.attempt is None:
        raise not_found()
    return racer.attempt
