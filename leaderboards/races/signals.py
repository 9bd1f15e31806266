"""What the sockets are told about races."""

from django.dispatch import Signal

# race_id. Something that its pages show has changed.
race_changed = Signal()
