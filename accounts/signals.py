"""What the apps above are told about players. Each is sent inside the transaction that it speaks of."""

from django.dispatch import Signal

# guest, player: move what the guest has to the player. The guest's row is deleted afterwards.
guest_claimed = Signal()
# player: the name, `is_bot` or `on_public_boards` has changed.
player_changed = Signal()
# player: each receiver returns a dict of keys for the player's export. A long list is given as an iterator.
export_requested = Signal()
# player: remove all that is personal. The row stays, nameless, so that closed boards keep their lines.
erasure_requested = Signal()
