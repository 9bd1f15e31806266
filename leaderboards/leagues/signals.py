"""What others are told about leagues."""

from django.dispatch import Signal

# league_id. Inside the transaction in which somebody joined or left, or the league was dissolved.
members_changed = Signal()
