from typing import Any

from django import template
from django.conf import settings
from django.forms import BoundField
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.links import can_mail
from accounts.visitors import invitation_of

register = template.Library()

# Most browsers also claim to be those further down.
_BROWSERS = {"Edg": "Edge", "OPR": "Opera", "SamsungBrowser": "Samsung Internet", "Firefox": "Firefox"}
_BROWSERS |= {"FxiOS": "Firefox", "CriOS": "Chrome", "Chrom": "Chrome", "Safari": "Safari"}
_SYSTEMS = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "CrOS": "Chromebook"}
_SYSTEMS |= {"Windows": "Windows", "Mac OS": "Mac", "Linux": "Linux"}


@register.simple_tag
def club(request: HttpRequest) -> dict[str, Any]:
    """What the operator has set, as far as the account pages speak of it."""
    providers = settings.SOCIALACCOUNT_PROVIDERS["openid_connect"]["APPS"]
    return {
        "contact": settings.KABALE_CONTACT,
        "by_invitation": settings.KABALE_SIGNUP == "invite",
        "invitation": invitation_of(request),
        "sends_mail": can_mail(request),
        "provider": providers[0]["name"] if providers else None,
    }


@register.filter
def device_name(user_agent: str) -> str:
    browser = next((name for mark, name in _BROWSERS.items() if mark in user_agent), None)
    system = next((name for mark, name in _SYSTEMS.items() if mark in user_agent), None)
    if browser and system:
        return _("%(browser)s on %(system)s") % {"browser": browser, "system": system}
    return user_agent[:40] or _("Unknown device")


@register.filter
def without_placeholder(field: BoundField) -> str:
    """allauth repeats each label as a placeholder, which makes an empty form look filled in."""
    return field.as_widget(attrs={"placeholder": False})
