from functools import cache
from pathlib import Path

from django import template
from django.templatetags.static import static
from django.utils.html import format_html_join

register = template.Library()

_STATIC = Path(__file__).resolve().parents[1] / "static"
_OTHERS = ("site/api.js", "site/i18n.js", "accounts/device.js")
_NEVER_LOADED = {"types.js"}


@register.simple_tag
@cache
def preload_table() -> str:
    """Names every module at once. The browser would otherwise find them one level of imports at a time."""
    own = [
        path.relative_to(_STATIC).as_posix() for path in sorted(_STATIC.rglob("*.js")) if path.name not in _NEVER_LOADED
    ]
    return format_html_join("", '<link rel="modulepreload" href="{}">', ((static(name),) for name in (*_OTHERS, *own)))
