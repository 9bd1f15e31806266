"""Who may sign in, and who is staff or a bot. Names are changed through moderation, which logs them."""

from importlib import import_module
from typing import Any

from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from allauth.usersessions.models import UserSession
from django import forms
from django.conf import settings
from django.contrib import admin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.views.generic import RedirectView

from accounts.models import Player
from accounts.names import name_key
from accounts.signals import player_changed

admin.site.site_header = admin.site.site_title = settings.KABALE_SITE_NAME
admin.site.index_title = _("Players and moderation")
admin.site.enable_nav_sidebar = False  # the lists need its room

# The admin's own forms know neither the rate limits nor second factors.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.password_change = RedirectView.as_view(pattern_name="account_change_password")  # type: ignore[method-assign,assignment]

# allauth's tables hold session keys and the secrets behind codes, which not even the organiser should read.
# Groups are not needed: all staff may do the same.
for model in (EmailAddress, Authenticator, SocialAccount, SocialApp, SocialToken, UserSession, Group):
    import_module(f"{model._meta.app_config.name}.admin")
    admin.site.unregister(model)


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        stays = all(self.cleaned_data.get(power, True) for power in ("is_active", "is_staff", "is_superuser"))
        if not stays and self.instance.is_only_organiser():
            raise forms.ValidationError(_("You are the only organiser. Make somebody else one first."))


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = PlayerForm
    list_display = ["username", "is_active", "is_staff", "is_bot", "date_joined", "last_seen"]
    list_filter = ["is_active", "is_staff", "is_bot"]
    search_fields = ["name_key"]
    ordering = ["name_key"]
    fields = ["username", "email", "date_joined", "last_seen", "is_active", "is_bot", "is_staff", "is_superuser"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return Player.objects.filter(username__isnull=False)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, name_key(search_term))

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        """Django's superuser is the organiser everywhere else on the site."""
        labels = {"is_superuser": _("Organiser")}
        help_texts = {
            "is_superuser": _("May also appoint staff, and let staff back in. Tick “staff” too."),
            "is_bot": _(
                "Playing by token ticks this. Results on open days follow it, and closed days stay as they are."
            ),
        }
        return super().get_form(request, obj, change, labels=labels, help_texts=help_texts, **kwargs)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data)
        if "is_bot" in form.changed_data:
            player_changed.send(Player, player=obj)

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        fixed = ["username", "email", "date_joined", "last_seen"]
        if getattr(request.user, "is_superuser", False):
            return fixed
        return [
            *fixed,
            "is_staff",
            "is_superuser",
            *(["is_active"] if obj and (obj.is_staff or obj.is_superuser) else []),
        ]

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return request.user.is_staff

    has_module_permission = has_view_permission = has_change_permission

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        """Deleting the row would change other players' ranks."""
        return False
