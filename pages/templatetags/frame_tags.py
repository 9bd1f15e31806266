"""The links in the frame around every page. Each tag works without a request, as the page for a 500 has none."""

from urllib.parse import urlencode

from django import template
from django.conf import settings
from django.template import Context
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, get_language_from_path

from games.engine.catalog import GAMES
from games.services.dailies import offered_games
from games.wording import say
from kabale.templatetags.site_tags import absolute
from pages.languages import address_in

register = template.Library()


@register.simple_tag(takes_context=True)
def page_addresses(context: Context) -> str:
    """Tells search engines the page's own address, and its address in each language if it has those."""
    request = context.get("request")
    if request is None:
        return ""
    path = reverse("front-in-language") if request.path == reverse("front") else request.path
    others = {}
    if get_language_from_path(path):
        others = {code: address_in(code, path) for code, _name in settings.LANGUAGES}
        is_front = path == reverse("front-in-language")
        others["x-default"] = reverse("front") if is_front else address_in(settings.LANGUAGE_CODE, path)
    alternates = ((code, absolute(context, address)) for code, address in others.items())
    return format_html(
        '<link rel="canonical" href="{}">{}',
        absolute(context, escape_uri_path(request.path)),
        format_html_join("", '<link rel="alternate" hreflang="{}" href="{}">', alternates),
    )


@register.simple_tag(takes_context=True)
def nav_link(context: Context, name: str, label: str, classes: str = "", *arguments: str) -> str:
    request, address = context.get("request"), reverse(name, args=arguments)
    current = mark_safe(' aria-current="page"') if request and request.path == address else ""
    return format_html('<a href="{}" class="{}"{}>{}</a>', address, classes, current, label)


@register.simple_tag(takes_context=True)
def menu_games(context: Context) -> str:
    links = (nav_link(context, "play", say(GAMES[game].name), "game", game) for game in offered_games())
    return mark_safe("".join(links))


@register.simple_tag(takes_context=True)
def language_switch(context: Context) -> str:
    request = context.get("request")
    query = urlencode({"next": request.get_full_path() if request else "/"})
    others = [(reverse("language", args=[code]), query, code, name) for code, name in settings.LANGUAGES]
    link = '<a href="{0}?{1}" lang="{2}" hreflang="{2}" rel="nofollow">{3}</a>'
    return format_html_join("", link, (other for other in others if other[2] != get_language()))
