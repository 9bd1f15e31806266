"""What the moderators' lists share: who may see them, and asking before an action."""

from collections.abc import Callable, Sequence
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern
from django.utils.functional import Promise
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.names import LONGEST, name_key
from kabale.refusals import RefusalError
from leaderboards.models import MAX_REASON_LENGTH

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
