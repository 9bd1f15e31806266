from django import template
from django.template.defaultfilters import floatformat

register = template.Library()


@register.filter
def signed(number: float) -> str:
    """As golfers write it: +3, 0 or −1.5."""
    rounded = round(number, 1)
    return ("+" if rounded > 0 else "−" if rounded < 0 else "") + floatformat(abs(rounded), -1)
