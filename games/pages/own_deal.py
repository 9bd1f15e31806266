"""The page that takes a deal of one's own, typed or pasted."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from accounts.visitors import current_player, ensure_player
from games.engine.cards import Pile
from games.engine.catalog import GAMES, practice_deal
from games.engine.deal import split
from games.engine.messages import InputError
from games.reading import read_one_deal
from games.services.dailies import offered_games
from games.services.starting import start_custom
from games.wording import say
from kabale.throttle import throttle

MOST_CHARACTERS = 20_000  # the longest deal, as indented JSON with both redeals, has under 4,000
STOCK_CARDS_A_LINE = 12


def _game_choices() -> list[tuple[str, str]]:
    return [(game, say(GAMES[game].name)) for game in offered_games()]


class OwnDealForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"), choices=_game_choices)
    text = forms.CharField(
        label=_("The cards"),
        help_text=_("One fan or column a line, bottom card first, as in “7H 10C KS”. For Calculation, the stock."),
        strip=False,  # so that a fault's line number is the one that the player sees
        widget=forms.Textarea(
            {"rows": 10, "spellcheck": "false", "autocapitalize": "characters", "autocorrect": "off"}
        ),
    )

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self._read(self.cleaned_data["text"], self.cleaned_data["game"])
        if "text" in self.errors:
            self.fields["text"].widget.attrs["autofocus"] = True
        return self.cleaned_data

    def _read(self, text: str, game: str) -> None:
        # Not `max_length`, with which a browser would silently cut a paste short.
        if len(text) > MOST_CHARACTERS:
            self.add_error("text", _("That is far too long for one deal."))
            return
        try:
            self.cleaned_data["deal"] = read_one_deal(text, game)
        except InputError as error:
            self.add_error("text", f"{capfirst(say(error.message))}.")


@require_http_methods(["GET", "HEAD", "POST"])
def own_deal(request: HttpRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = OwnDealForm(posted, initial={"game": request.GET.get("game")}, label_suffix="")
    if form.is_valid():
        known = current_player(request)
        throttle(request, "start", known.pk if known else None)
        attempt = start_custom(known or ensure_player(request), form.cleaned_data["deal"])
        return redirect(f"{reverse('play', args=[attempt.game])}?attempt={attempt.pk}")
    examples = [{"name": name, "text": example(game)} for game, name in _game_choices()]
    return render(request, "games/own_deal.html", {"form": form, "examples": examples})


def example(game: str) -> str:
    deal = practice_deal(game, 1)
    lines = [_written(pile) for pile in (*deal.fans, *split(deal.stock, STOCK_CARDS_A_LINE))]
    if deal.bouquet:
        label = _("Bouquet")
        lines.append(f"{label}: {_written(deal.bouquet)}")
    return "\n".join(lines)


def _written(pile: Pile) -> str:
    return " ".join(pile).replace("T", "10")
