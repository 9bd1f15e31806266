from django.contrib.auth.models import AbstractBaseUser, PermissionsMixin, UserManager
from django.db import models
from django.utils import timezone


class Player(AbstractBaseUser, PermissionsMixin):
    """An account, or a guest who has played. A guest and an erased account have no name."""

    username = models.CharField(max_length=24, unique=True, null=True)  # noqa: DJ001
    email = models.EmailField(blank=True)
    guest_id = models.UUIDField(unique=True, null=True, editable=False)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    is_bot = models.BooleanField(default=False)
    on_public_boards = models.BooleanField(default=True)
    profile_is_public = models.BooleanField(default=True)
    date_joined = models.DateTimeField(default=timezone.now)

    objects = UserManager()
    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    def __str__(self) -> str:
        return self.username or f"#{self.pk}"

    @property
    def is_guest(self) -> bool:
        return self.guest_id is not None
