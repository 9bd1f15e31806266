"""What every page is made of. Each tag works without a request, as the page for a 500 has none."""

from django import template
from django.conf import settings
from django.template import Context
from django.template.base import Parser, Token
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from kabale.js_catalog import catalog_address

register = template.Library()


@register.simple_tag
def site_name() -> str:
    return str(settings.KABALE_SITE_NAME)


@register.tag("keep")
class Keep(template.Node):
    """`{% keep as name %}…{% endkeep %}` holds rendered text for use in several places, attributes among them.

    Not a `simple_block_tag`, which hides the blocks inside it from `block.super`.
    """

    def __init__(self, parser: Parser, token: Token) -> None:
        self.name = token.split_contents()[-1]
        self.nodelist = parser.parse(("endkeep",))
        parser.delete_first_token()

    def render(self, context: Context) -> str:
        context[self.name] = mark_safe(" ".join(self.nodelist.render(context).split()).replace('"', "&quot;"))
        return ""


@register.simple_tag
def messages_script() -> str:
    address = catalog_address(get_language() or settings.LANGUAGE_CODE)
    return format_html('<script defer src="{}"></script>', address) if address else ""


@register.simple_tag
def service_worker() -> str:
    """None while static files are served as they are edited, since it would keep the old ones."""
    address = f"{reverse('service-worker')}?language={get_language()}"
    return format_html(' data-worker="{}"', address) if settings.KABALE_COLLECT_STATIC else ""


@register.simple_tag(takes_context=True)
def absolute(context: Context, address: str) -> str:
    request = context.get("request")
    return str(request.build_absolute_uri(address)) if request else address
