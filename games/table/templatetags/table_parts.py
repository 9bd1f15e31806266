import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join

from games.engine.score import HELP_COST

register = template.Library()

_IMPORT = re.compile(r'^import [^"]*"(.+)";$', re.MULTILINE)


@register.simple_tag
def help_cost() -> int:
    return HELP_COST


@register.simple_tag
@cache
def table_script(script: str, game: str) -> str:
    """Runs `script`, and names all that it and the game import: a browser would find them one level at a time."""
    modules = [script, f"games/table/games/{game}.js"]
    for module in modules:
        paths = _IMPORT.findall(Path(str(finders.find(module))).read_text(encoding="utf-8"))
        imported = [posixpath.normpath(f"{module}/../{path}") for path in paths]
        modules += [name for name in imported if name not in modules]
    links = format_html_join("", '<link rel="modulepreload" href="{}">', ((static(name),) for name in modules[1:]))
    return format_html('<script type="module" src="{}"></script>{}', static(script), links)
