"""allauth's forms in our words, and the few forms of our own."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.webauthn.forms import AddWebAuthnForm, EditWebAuthnForm
from allauth.socialaccount import forms as provider_forms
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.names import LONGEST
from accounts.services.invitations import MOST_PLACES
from accounts.services.tokens import revoke_tokens

_NAME_HELP = _("From 2 to 24 characters. It shows on the leaderboards, so it need not be your real name.")


def name_field(label: Any, help_text: Any = "") -> forms.CharField:
    # An accent may be typed apart from its letter, so the rule on length is not applied until they are joined.
    attrs = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
    return forms.CharField(label=label, help_text=help_text, max_length=4 * LONGEST, widget=forms.TextInput(attrs))


class SignInForm(allauth_forms.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = name_field(_("Name"))


class _Newcomer(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = name_field(_("Name"), _NAME_HELP)
        self.fields["email"].label = _("E-mail address (optional)")
        self.fields["email"].help_text = _("You need it if you forget your password. No other player sees it.")


class SignUpForm(_Newcomer, allauth_forms.SignupForm):
    field_order = ["username", "password1", "password2", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")


class ProviderSignUpForm(_Newcomer, provider_forms.SignupForm):
    pass


class ResetPasswordForm(allauth_forms.ResetPasswordForm):
    users: list[Player]

    def clean_email(self) -> str:
        """Where one account has confirmed a shared address, allauth would pass over the others."""
        email: str = super().clean_email()
        self.users = list({*self.users, *Player.objects.filter(emailaddress__email=email.lower(), is_active=True)})
        return email


class _OffersToRevokeTokens(allauth_forms.UserForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.user.tokens.exists():
            self.fields["revoke_tokens"] = forms.BooleanField(
                label=_("Revoke my tokens too"),
                help_text=_("Do so if somebody else may have got in. Your bots and scripts will need new ones."),
                initial=True,
                required=False,
            )

    def save(self) -> None:
        super().save()
        if self.cleaned_data.get("revoke_tokens"):
            revoke_tokens(self.user)


class ChangePasswordForm(_OffersToRevokeTokens, allauth_forms.ChangePasswordForm):
    pass


class SetPasswordForm(_OffersToRevokeTokens, allauth_forms.SetPasswordForm):
    pass


class AuthenticatorAppForm(ActivateTOTPForm):
    """Keeps its key through a reload, as when a phone comes back from the app. Unbound, allauth's makes a new one."""

    def __init__(self, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data or {}, **kwargs)
        self.is_bound = data is not None


def _passkey_name(*, required: bool) -> forms.CharField:
    return forms.CharField(label=_("What to call it"), required=required, max_length=60)


class RenamePasskeyForm(EditWebAuthnForm):
    name = _passkey_name(required=True)


class PasskeyForm(AddWebAuthnForm):
    name = _passkey_name(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        passwordless = self.fields["passwordless"]
        passwordless.initial = True
        passwordless.label = _("Sign in with this passkey alone")
        passwordless.help_text = _("Your device then asks for your fingerprint, face or PIN in place of the password.")


class RenameForm(forms.Form):
    name = name_field(_("New name"), _NAME_HELP)


class VisibilityForm(forms.Form):
    on_public_boards = forms.BooleanField(
        label=_("Show me on the public leaderboards"),
        help_text=_(
            "If not, the public seasons hide your name too. Days that have closed stay as they are, "
            "and your leagues see your results either way."
        ),
        required=False,
    )
    profile_is_public = forms.BooleanField(label=_("Let others see my profile"), required=False)


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What the token is for"), max_length=40)


class InvitationForm(forms.Form):
    label = forms.CharField(label=_("Who it is for"), max_length=40)
    places = forms.IntegerField(label=_("How many may use it"), initial=1, min_value=1, max_value=MOST_PLACES)


class ResetLinkForm(forms.Form):
    name = name_field(_("The player’s name"))
    remove_second_factors = forms.BooleanField(
        label=_("Remove their passkeys and authenticator codes too"),
        help_text=_("For a player who has lost both the device and the recovery codes."),
        required=False,
    )

    def __init__(self, *args: Any, staff: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.staff = staff
        self.fields["name"].widget.attrs["autocomplete"] = "off"

    def clean_name(self) -> Player:
        player = Player.objects.named(self.cleaned_data["name"])
        if player is None:
            raise forms.ValidationError(_("Nobody has that name."))
        if (player.is_staff or player.is_superuser) and not self.staff.is_superuser:
            raise forms.ValidationError(_("Only the organiser can make a link for staff."))
        return player


class DeleteByNameForm(forms.Form):
    """For an account that has no password."""

    name = name_field(_("Type your name to confirm"))

    def __init__(self, *args: Any, user: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = user

    def clean_name(self) -> None:
        if Player.objects.named(self.cleaned_data["name"]) != self.player:
            raise forms.ValidationError(_("That is not your name here."))
