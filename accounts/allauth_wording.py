"""allauth's strings whose Danish we replace, where its own mixes in English or says “email” for “e-mail”.

They are named here so that they stay in our catalog, which Django reads before allauth's.
"""

from django.utils.translation import gettext_noop

REWORDED = (
    gettext_noop("Activate Authenticator App"),
    gettext_noop("An authenticator app is not active."),
    gettext_noop("Authentication using an authenticator app is active."),
    gettext_noop("Authenticator App"),
    gettext_noop("Authenticator code"),
    gettext_noop("Authenticator secret"),
    gettext_noop("Change Password"),
    gettext_noop("Confirm Email Address"),
    gettext_noop("Confirmation email sent to %(email)s."),
    gettext_noop("Download"),
    gettext_noop("Download codes"),
    gettext_noop("Email"),
    gettext_noop("Password successfully changed."),
    gettext_noop("Password successfully set."),
    gettext_noop("Please reauthenticate to safeguard your account."),
    gettext_noop("Removed email address %(email)s."),
    gettext_noop("Set Password"),
    gettext_noop("Signed out of all other sessions."),
    gettext_noop("Two-Factor Authentication"),
    gettext_noop("Use authenticator app or code"),
    gettext_noop("Your account has no password set up."),
    gettext_noop("Your password is now changed."),
    gettext_noop("You have signed out."),
)
