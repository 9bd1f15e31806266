"""What a player has chosen: options that follow the account, and who may see them."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.signals import player_changed
from kabale.refusals import RefusalError

MOST_OPTIONS = 24


@transaction.atomic
def change_options(player: Player, changes: Mapping[str, object]) -> None:
    """Options that `changes` does not name stay, so two devices do not undo each other's choices."""
    row = Player.objects.filter(pk=player.pk)
    options = {**row.select_for_update(no_key=True).get().options, **changes}
    if len(options) > MOST_OPTIONS:
        raise RefusalError(422, "invalid", _("An account can keep %(most)d options.") % {"most": MOST_OPTIONS})
    row.update(options=options)
    player.options = options


@transaction.atomic
def set_visibility(player: Player, *, on_public_boards: bool, profile_is_public: bool) -> None:
    Player.objects.filter(pk=player.pk).update(on_public_boards=on_public_boards, profile_is_public=profile_is_public)
    was_listed = player.on_public_boards
    player.refresh_from_db()
    if was_listed != on_public_boards:
        player_changed.send(Player, player=player)
