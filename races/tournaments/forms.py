"""The form that plans a tournament. It reads the fields, and `services.plan` judges them."""

from datetime import timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.engine.catalog import GAMES
from games.services.dailies import offered_games
from games.wording import say
from leaderboards.leagues.models import MAX_NAME_LENGTH
from races.tournaments.services import MOST_MINUTES, MOST_ROUNDS

USUAL_ROUNDS, USUAL_GAME = 3, "fan"


class PlanForm(forms.Form):
    name = forms.CharField(label=_("The tournament’s name"), max_length=MAX_NAME_LENGTH)
    starts_at = forms.DateTimeField(
        label=_("It starts"), widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    )
    weekly = forms.BooleanField(label=_("Every week at this time"), required=False)
    minutes = forms.IntegerField(
        label=_("Minutes for each round, at most"), min_value=1, max_value=MOST_MINUTES, initial=8
    )

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data, label_suffix="")
        self.initial["starts_at"] = timezone.localtime(timezone.now() + timedelta(minutes=70)).replace(minute=0)
        games = offered_games()
        usual = USUAL_GAME if USUAL_GAME in games else games[0]
        choices = [("", "–"), *((game, say(GAMES[game].name)) for game in games)]
        for number in range(1, MOST_ROUNDS + 1):
            self.fields[f"round{number}"] = forms.ChoiceField(
                label=_("Round %(number)s") % {"number": number},
                choices=choices,
                required=False,
                initial=usual if number <= USUAL_ROUNDS else "",
            )

    def rounds(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("round")]

    def plan(self) -> dict[str, Any]:
        games = [game for field in self.rounds() if (game := self.cleaned_data[field.name])]
        return {name: self.cleaned_data[name] for name in ("name", "starts_at", "weekly", "minutes")} | {"games": games}
