"""Moderation, in Django's admin: days, players, results and the log of decisions."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.functional import Promise
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import Player
from accounts.names import LONGEST, name_key
from games.engine.catalog import GAMES
from games.models import Edition
from games.secrecy import may_show
from kabale.refusals import RefusalError
from leaderboards.models import MAX_REASON_LENGTH, Competitor, Day, Decision, FastWin, Listing, Result, Verdict
from leaderboards.services import moderation
from leaderboards.services.tallies import PUBLIC
from leaderboards.templatetags.board_parts import clock_time, game_name

MOST_AT_ONCE = 100


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("It goes in the log. A player can read it in the download of their data."),
        max_length=MAX_REASON_LENGTH,
        required=False,
        widget=forms.TextInput({"class": "vTextField"}),
    )


class NewNameForm(ReasonForm):
    name = forms.CharField(label=_("New name"), max_length=LONGEST)
    field_order = ["name", "reason"]


def marked(applies: bool, word: str | Promise) -> str:
    """For a list's cell. The admin's own icons would make “not barred” a red cross, and “barred” a green tick."""
    return format_html("<strong>{}</strong>", capfirst(str(word))) if applies else ""


class ModeratorsList(admin.ModelAdmin):  # type: ignore[type-arg]
    """A list with actions. A row has no page of its own, so no field is shown that the list does not name."""

    list_display_links = None
    list_per_page = MOST_AT_ONCE
    list_max_show_all = MOST_AT_ONCE
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    # The admin lets an address filter by any field, and so spell out a secret seed by trial.
    lookups_allowed: Sequence[str] = ()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        dates = [f"{self.date_hierarchy}__{part}" for part in ("year", "month", "day")]
        return lookup in (*self.lookups_allowed, *dates)

    def get_urls(self) -> list[URLPattern]:
        return [url for url in super().get_urls() if (url.name or "").endswith("_changelist")]

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """The admin's own title would ask for a row to view."""
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        """By a player's name, however it is typed."""
        if search_term and self.search_fields:
            queryset = queryset.filter(**{f"{self.search_fields[0]}__contains": name_key(search_term.strip())})
        return queryset, False

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_active and request.user.is_staff

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def decide(
        self,
        request: HttpRequest,
        chosen: Any,
        act: Callable[..., object],
        consequence: Any,
        form_class: type[forms.Form] = ReasonForm,
    ) -> HttpResponse | None:
        """Asks first. Then it calls `act(row, staff, **the form's answers)` for each chosen row."""
        rows, most = list(chosen[: MOST_AT_ONCE + 1]), 1 if form_class is NewNameForm else MOST_AT_ONCE
        if len(rows) > most:
            message = ngettext("Choose one at a time.", "Choose at most %(most)d at a time.", most) % {"most": most}
            self.message_user(request, message, messages.ERROR)
            return None
        form = form_class(request.POST if "confirmed" in request.POST else None)
        if form.is_valid() and self._carry_out(request, rows, act, form):
            return None
        action = request.POST["action"]
        title = self.get_actions(request)[action][2]
        return self.ask(request, title, consequence, form, action=action, rows=rows, checkbox=ACTION_CHECKBOX_NAME)

    def ask(self, request: HttpRequest, title: Any, consequence: Any, form: forms.Form, **more: Any) -> HttpResponse:
        context = {"opts": self.opts, "title": title, "consequence": consequence, "form": form, **more}
        return TemplateResponse(
            request, "admin/leaderboards/decide.html", self.admin_site.each_context(request) | context
        )

    def _carry_out(self, request: HttpRequest, rows: list[Any], act: Callable[..., object], form: forms.Form) -> bool:
        """False if the form must be filled in again."""
        done = 0
        for row in rows:
            try:
                act(row, request.user, **form.cleaned_data)
                done += 1
            except RefusalError as refusal:
                if refusal.code == "invalid" and "name" in form.fields:
                    form.add_error("name", refusal.message)
                    return False
                self.message_user(request, f"{row}: {refusal.message}", messages.WARNING)
        if done:
            message = ngettext("Done for %(count)d row.", "Done for %(count)d rows.", done) % {"count": done}
            self.message_user(request, message, messages.SUCCESS)
        return True


class GameFilter(admin.SimpleListFilter):
    title = _("game")
    parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(game, game_name(game)) for game in GAMES]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        field = "game" if queryset.model is Day else "daily__game"
        return queryset.filter(**{field: self.value()}) if self.value() in GAMES else queryset


class ExcuseForm(forms.Form):
    first = forms.DateField(label=_("First date"), widget=forms.DateInput({"type": "date"}))
    last = forms.DateField(
        label=_("Last date"),
        help_text=_("Leave it empty to excuse one date."),
        required=False,
        widget=forms.DateInput({"type": "date"}),
    )
    reason = forms.CharField(
        label=_("Reason"),
        max_length=MAX_REASON_LENGTH,
        required=False,
        widget=forms.TextInput({"class": "vTextField"}),
    )

    def clean_last(self) -> date | None:
        first = self.cleaned_data.get("first")
        last: date | None = self.cleaned_data["last"] or first
        if first and last and last < first:
            raise forms.ValidationError(_("The last date is before the first."))
        if first and last and (last - first).days >= MOST_AT_ONCE:
            raise forms.ValidationError(_("Excuse at most %(most)d dates at a time."), params={"most": MOST_AT_ONCE})
        return last

    def dates(self) -> list[date]:
        first, last = self.cleaned_data["first"], self.cleaned_data["last"]
        return [first + timedelta(days=ahead) for ahead in range((last - first).days + 1)]


@admin.register(Day)
class Days(ModeratorsList):
    list_display = ["date", "board", "closed", "voided"]
    list_filter = [GameFilter]
    lookups_allowed = ["game"]
    date_hierarchy = "day"
    ordering = ["-day", "game"]
    actions = ["void"]
    change_list_template = "admin/leaderboards/days.html"

    def get_urls(self) -> list[URLPattern]:
        excuse = path("excuse/", self.admin_site.admin_view(self.excuse_view), name="leaderboards_day_excuse")
        return [excuse, *super().get_urls()]

    def excuse_view(self, request: Any) -> HttpResponse:
        """A page of its own, since a date on which the site was down may have no row to tick."""
        form = ExcuseForm(request.POST or None)
        if form.is_valid():
            for day in (dates := form.dates()):
                with suppress(RefusalError):  # it is excused already
                    moderation.excuse(day, request.user, form.cleaned_data["reason"])
            done = ngettext("%(count)d date is excused.", "%(count)d dates are excused.", len(dates))
            self.message_user(request, done % {"count": len(dates)}, messages.SUCCESS)
            return redirect("admin:leaderboards_decision_changelist")
        consequence = _("An excused date breaks nobody’s streak. Wins and points from that date still count.")
        return self.ask(
            request, _("Excuse dates"), consequence, form, back=reverse("admin:leaderboards_day_changelist")
        )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Day]:
        voiding = Decision.objects.standing(Verdict.VOID).filter(daily=OuterRef("pk"))
        begun: QuerySet[Day] = super().get_queryset(request).filter(opens_at__lte=timezone.now())
        return begun.only("game", "day", "closes_at").annotate(voided=Exists(voiding))

    @admin.display(description=_("day"), ordering="day")
    def date(self, daily: Day) -> object:
        return daily.day

    @admin.display(description=_("Leaderboard"), ordering="game")
    def board(self, daily: Day) -> str:
        return format_html('<a href="{}">{}</a>', reverse("board", args=[daily.game, daily.day]), game_name(daily.game))

    @admin.display(description=_("closed"))
    def closed(self, daily: Day) -> str:
        return marked(daily.closed, _("closed"))

    @admin.display(description=_("Voided"), ordering="voided")
    def voided(self, daily: Any) -> str:
        return marked(daily.voided, _("Voided"))

    @admin.action(description=_("Void the day"), permissions=["view"])
    def void(self, request: HttpRequest, chosen: QuerySet[Day]) -> HttpResponse | None:
        consequence = _(
            "The leaderboard stays, marked as voided. It gives no points, and that date breaks nobody’s streak."
        )
        return self.decide(request, chosen, moderation.void, consequence)


BARRING = _(
    "All their results, past and coming, leave the leaderboards and the seasons. "
    "They can still play, and keep their streak."
)


@admin.register(Competitor)
class Players(ModeratorsList):
    list_display = ["username", "barred", "bot", "date_joined"]
    search_fields = ["name_key"]
    ordering = ["-pk"]
    actions = ["bar", "rename"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Competitor]:
        barring = Decision.objects.standing(Verdict.BAR).filter(player=OuterRef("pk"))
        accounts: QuerySet[Competitor] = super().get_queryset(request).filter(username__isnull=False)
        return accounts.annotate(barred=Exists(barring))

    @admin.display(description=_("barred"), ordering="barred")
    def barred(self, player: Any) -> str:
        return marked(player.barred, _("barred"))

    @admin.display(description=_("bot"), ordering="is_bot")
    def bot(self, player: Competitor) -> str:
        return marked(player.is_bot, _("bot"))

    @admin.action(description=_("Bar from the leaderboards"), permissions=["view"])
    def bar(self, request: HttpRequest, chosen: QuerySet[Competitor]) -> HttpResponse | None:
        return self.decide(request, chosen, moderation.bar, BARRING)

    @admin.action(description=_("Change an offensive name"), permissions=["view"])
    def rename(self, request: HttpRequest, chosen: QuerySet[Competitor]) -> HttpResponse | None:
        consequence = _("The name changes everywhere, and nobody can take the old one. They sign in with the new one.")
        return self.decide(request, chosen, moderation.rename, consequence, NewNameForm)


@admin.register(Result)
class Results(ModeratorsList):
    list_display = ["who", "game", "day", "score", "helps", "moves", "time", "listing", "is_hidden", "replay"]
    list_filter = [GameFilter, "hidden", "listing"]
    lookups_allowed = ["game", "hidden__exact", "listing__exact"]
    list_select_related = ["player", "daily"]
    date_hierarchy = "day"
    search_fields = ["player__name_key"]
    ordering = ["-day", "daily", "key", "time_ms", "pk"]
    actions = ["hide", "bar"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Result]:
        results: QuerySet[Result] = super().get_queryset(request)
        return results.exclude(listing=Listing.NOWHERE)

    @admin.display(description=_("game"))
    def game(self, result: Result) -> str:
        return game_name(result.daily.game)

    @admin.display(description=_("player"), ordering="player")
    def who(self, result: Result) -> Player:
        return result.player

    @admin.display(description=_("Score"), ordering="key")
    def score(self, result: Result) -> int:
        return result.score.net

    @admin.display(description=_("Help"))
    def helps(self, result: Result) -> int:
        return result.score.helps

    @admin.display(description=_("Moves"))
    def moves(self, result: Result) -> int:
        return result.score.moves

    @admin.display(description=_("Time"), ordering="time_ms")
    def time(self, result: Result) -> str:
        return clock_time(result.time_ms)

    @admin.display(description=_("hidden"), ordering="hidden")
    def is_hidden(self, result: Result) -> str:
        return marked(result.hidden, _("hidden"))

    @admin.display(description=_("Replay"))
    def replay(self, result: Result) -> str:
        """Staff see a game when everybody else does."""
        if not may_show(result.daily) or result.hidden or result.listing not in PUBLIC:
            return ""
        return format_html('<a href="{}">{}</a>', reverse("replay", args=[result.pk]), _("Replay"))

    @admin.action(description=_("Hide the result"), permissions=["view"])
    def hide(self, request: HttpRequest, chosen: QuerySet[Result]) -> HttpResponse | None:
        consequence = _("The result leaves its leaderboard, and those below move up. The player keeps their streak.")
        return self.decide(request, chosen, moderation.hide, consequence)

    @admin.action(description=_("Bar the player from the leaderboards"), permissions=["view"])
    def bar(self, request: HttpRequest, chosen: QuerySet[Result]) -> HttpResponse | None:
        def bar_player(result: Result, staff: Player, reason: str) -> None:
            moderation.bar(result.player, staff, reason)

        return self.decide(request, chosen, bar_player, BARRING)


@admin.register(FastWin)
class FastWins(Results):
    """The review list: wins that were set aside, and fast ones from before that was done."""

    list_display = ["who", "game", "day", "set_aside", "moves", "time", "ms_a_move", "requests", "replay"]
    list_filter = [GameFilter]
    list_select_related = ["player", "daily", "attempt"]
    actions = ["accept", "hide", "bar"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Result]:
        accepted = Decision.objects.standing(Verdict.CLEAR).filter(attempt=OuterRef("pk"))
        doubtful = ~Q(set_aside="") | Q(too_fast=True, daily__edition=Edition.PLACINGS)
        return super().get_queryset(request).filter(doubtful, ~Exists(accepted), hidden=False)

    @admin.display(description=_("ms a move"))
    def ms_a_move(self, result: Result) -> int:
        return result.time_ms // result.score.moves

    @admin.display(description=_("requests"))
    def requests(self, result: Result) -> int:
        return len(result.attempt.appends)

    @admin.action(description=_("Accept the win"), permissions=["view"])
    def accept(self, request: HttpRequest, chosen: QuerySet[Result]) -> HttpResponse | None:
        return self.decide(
            request, chosen, moderation.accept, _("The win counts like any other, and leaves this list.")
        )


@admin.register(Decision)
class Decisions(ModeratorsList):
    """The log."""

    list_display = ["made_at", "verdict", "about", "reason", "made_by", "undone_at", "undone_by"]
    list_filter = ["verdict"]
    lookups_allowed = ["verdict__exact"]
    list_select_related = ["player", "daily", "made_by", "undone_by"]
    search_fields = ["player__name_key"]
    ordering = ["-pk"]
    actions = ["undo"]

    @admin.display(description=_("about"))
    def about(self, decision: Decision) -> str:
        return f"{decision.old_name} → {decision.new_name}" if decision.new_name else decision.subject

    @admin.action(description=_("Undo the decision"), permissions=["view"])
    def undo(self, request: HttpRequest, chosen: QuerySet[Decision]) -> HttpResponse | None:
        consequence = _("Everything is put back as it was. The decision stays in the log, marked as undone.")
        return self.decide(request, chosen, moderation.undo, consequence, forms.Form)
