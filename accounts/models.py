"""Players, their names, what lets them in, and the mail that waits for them."""

from hashlib import sha256
from typing import Any
from uuid import uuid4

from django.contrib.auth.base_user import BaseUserManager
from django.contrib.auth.models import AbstractBaseUser, PermissionsMixin
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.names import LONGEST, name_key

KEY_LENGTH = 4 * LONGEST  # folding can turn one letter into three


class NameKeyField(models.CharField):
    """Follows `username` at every save, in `bulk_create` too."""

    def pre_save(self, model_instance: Any, add: bool) -> str | None:
        key = name_key(model_instance.username) if model_instance.username else None
        setattr(model_instance, self.attname, key)
        return key


class PlayerManager(BaseUserManager["Player"]):
    def named(self, name: str) -> "Player | None":
        """The account of that name, however it is typed. Any text is safe to ask for."""
        key = name_key(name)
        return self.filter(name_key=key).first() if key.isprintable() else None

    def signing_in_as(self, name: str) -> "Player | None":
        """Like `named`, but one who has yet to hear that staff renamed them is found by the old name too."""
        key = name_key(name)
        return self.named(name) or (self.filter(former_name_key=key).first() if key.isprintable() else None)

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=name_key(username or ""))

    def create_user(self, username: str, email: str = "", password: str | None = None, **fields: Any) -> "Player":
        player = self.model(username=username, email=email, **fields)
        player.set_password(password)
        player.save()
        return player

    def create_superuser(self, username: str, email: str = "", password: str | None = None) -> "Player":
        return self.create_user(username, email, password, is_staff=True, is_superuser=True)


class Player(AbstractBaseUser, PermissionsMixin):
    """An account, or a guest who has played. A guest and an erased account have no name."""

    username = models.CharField(_("name"), max_length=LONGEST, unique=True, null=True)  # noqa: DJ001
    name_key = NameKeyField(max_length=KEY_LENGTH, unique=True, null=True, editable=False)
    # The name that the player still goes by, from staff changing it until the player has seen the notice.
    former_name_key = models.CharField(max_length=KEY_LENGTH, null=True, default=None, db_default=None)  # noqa: DJ001
    email = models.EmailField(_("e-mail address"), blank=True, db_index=True)
    guest_id = models.UUIDField(unique=True, null=True, editable=False)
    is_active = models.BooleanField(_("may sign in"), default=True)
    is_staff = models.BooleanField(_("staff"), default=False)
    is_bot = models.BooleanField(_("bot"), default=False)
    on_public_boards = models.BooleanField(_("on the public leaderboards"), default=True)
    profile_is_public = models.BooleanField(_("public profile"), default=True)
    options = models.JSONField(default=dict, blank=True)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now)
    last_seen = models.DateTimeField(_("last seen"), default=timezone.now)  # to within a day

    objects = PlayerManager()
    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [
            models.Index(fields=["last_seen"], condition=models.Q(guest_id__isnull=False), name="idle_guests"),
            models.Index(
                fields=["former_name_key"], condition=models.Q(former_name_key__isnull=False), name="former_names"
            ),
        ]

    def __str__(self) -> str:
        return self.username or f"#{self.pk}"

    @property
    def is_guest(self) -> bool:
        return self.guest_id is not None

    def is_only_organiser(self) -> bool:
        """As stored, so it also answers for a row that a form is changing."""
        organisers = Player.objects.filter(is_superuser=True, is_staff=True, is_active=True)
        return list(organisers.values_list("pk", flat=True)[:2]) == [self.pk]

    @property
    def is_erased(self) -> bool:
        return self.username is None and not self.is_guest


class NameChange(models.Model):
    """One change of name, by the player or by staff."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="name_changes")
    old_name = models.CharField(max_length=LONGEST)
    old_key = models.CharField(max_length=KEY_LENGTH, db_index=True)
    new_name = models.CharField(max_length=LONGEST)
    staff = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")  # none if it was the player's own
    changed_at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.old_name} → {self.new_name}"


class RemovedName(models.Model):
    """A name that staff took from an account that has since been deleted. Only a hash is kept, and not whose it was."""

    digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return self.digest


def digest_of(secret: str) -> str:
    """Our secrets are long and random, so a fast hash is as safe as a slow one."""
    return sha256(secret.encode(errors="replace")).hexdigest()


class Session(AbstractBaseSession):
    """Django's session with its account beside it, so that one query finds both."""

    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="sessions")


class Token(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)  # to within a day

    def __str__(self) -> str:
        return self.label


class Invitation(models.Model):
    label = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    places = models.PositiveSmallIntegerField()  # sign-ups left
    for_organiser = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.label


class Letter(models.Model):
    """A mail that waits to be sent. Its row goes when the mail server has taken it."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="letters")  # whom it is about
    recipient = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    written_at = models.DateTimeField(default=timezone.now)
    tries = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.subject
