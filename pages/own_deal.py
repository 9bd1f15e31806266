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
from games.engine.deal import Deal, split
from games.engine.messages import InputError
from games.formats import OtherGameError, read_one
from games.services.dailies import offered_games
from games.services.starting import start_custom
from games.wording import rank_labels, say
from kabale.refusals import RefusalError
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

    columns = forms.BooleanField(required=False, widget=forms.HiddenInput)  # how a square board is read
    seen = forms.BooleanField(required=False, widget=forms.HiddenInput)  # the player has looked at the table
    fitting: tuple[str, ...] = ()  # the games that the text fits, if not the chosen one

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self._read(self.cleaned_data["text"], self.cleaned_data["game"])
        if "text" in self.errors and not self.fitting:
            self.fields["text"].widget.attrs["autofocus"] = True
        return self.cleaned_data

    def _read(self, text: str, game: str) -> None:
        # Not `max_length`, with which a browser would silently cut a paste short.
        if len(text) > MOST_CHARACTERS:
            self.add_error("text", _("That is far too long for one deal."))
            return
        try:
            self.cleaned_data["record"] = read_one(text, game)
        except InputError as error:
            if isinstance(error, OtherGameError):
                self.fitting = tuple(other for other in error.fitting if other in offered_games())
            self.add_error("text", f"{capfirst(say(error.message))}.")


@require_http_methods(["GET", "HEAD", "POST"])
def own_deal(request: HttpRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = OwnDealForm(posted, initial={"game": request.GET.get("game")}, label_suffix="")
    table = None
    if form.is_valid():
        record, columns = form.cleaned_data["record"], form.cleaned_data["columns"]
        deal = record.deal(form.cleaned_data["game"], columns=columns)
        if form.cleaned_data["seen"] or not record.square:
            known = current_player(request)
            throttle(request, "start", known.pk if known else None)
            try:
                attempt = start_custom(known or ensure_player(request), deal, redeals_known=record.redeals_known)
                return redirect(f"{reverse('play', args=[attempt.game])}?attempt={attempt.pk}")
            except RefusalError as refusal:
                form.add_error("text", refusal.message)
        else:
            table = _table(deal)
    fitting = [(game, say(GAMES[game].name)) for game in form.fitting]
    examples = [{"name": name, "text": example(game)} for game, name in _game_choices()]
    context = {"form": form, "table": table, "fitting": fitting, "examples": examples}
    return render(request, "pages/own_deal.html", context)


def _table(deal: Deal) -> dict[str, Any]:
    """The piles as the picture draws them, and as a screen reader says them."""

    def shown(pile: Pile) -> dict[str, str]:
        return {"cards": " ".join(pile), "said": " ".join(card.label(rank_labels()) for card in pile)}

    columns = [{**shown(pile), "x": 15 + 54 * place} for place, pile in enumerate(deal.fans)]
    return {"columns": columns, "bouquet": shown(deal.bouquet)}


def example(game: str) -> str:
    deal = practice_deal(game, 1)
    lines = [_written(pile) for pile in (*deal.fans, *split(deal.stock, STOCK_CARDS_A_LINE))]
    if deal.bouquet:
        label = _("Bouquet")
        lines.append(f"{label}: {_written(deal.bouquet)}")
    return "\n".join(lines)


def _written(pile: Pile) -> str:
    return " ".join(pile).replace("T", "10")
