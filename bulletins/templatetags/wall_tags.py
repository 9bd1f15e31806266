from django import template

from bulletins.walls import are_allowed

register = template.Library()
register.simple_tag(are_allowed, name="walls_are_allowed")
