"""allauth's strings whose Danish we replace, where its own mixes in English or says “email” for “e-mail”.

They are named here so that they stay in our catalog, which Django reads before allauth's.
"""

from django.utils.translation import gettext_noop

REWORDED = (
    gettext_noop("A new set of Two-Factor Authentication recovery codes has been generated."),
    gettext_noop("A new set of recovery codes has been generated."),
    gettext_noop("Alternative options"),
    gettext_noop("Authenticator App Activated"),
    gettext_noop("Authenticator App Deactivated"),
    gettext_noop("Authenticator app activated."),
    gettext_noop("Authenticator app deactivated."),
    gettext_noop("Authenticator code"),
    gettext_noop("Change Password"),
    gettext_noop("Confirmation email sent to %(email)s."),
    gettext_noop("Email"),
    gettext_noop("Email Changed"),
    gettext_noop("Email Removed"),
    gettext_noop("Email address %(deleted_email)s has been removed from your account."),
    gettext_noop("Enter an authenticator code:"),
    gettext_noop("New Recovery Codes Generated"),
    gettext_noop("Password Reset"),
    gettext_noop("Password Set"),
    gettext_noop("Password successfully changed."),
    gettext_noop("Password successfully set."),
    gettext_noop("Please reauthenticate to safeguard your account."),
    gettext_noop("Removed email address %(email)s."),
    gettext_noop("Set Password"),
    gettext_noop("Signed out of all other sessions."),
    gettext_noop("This email address is already associated with this account."),
    gettext_noop("This functionality requires JavaScript."),
    gettext_noop("Use authenticator app or code"),
    gettext_noop("You have signed out."),
    gettext_noop("Your account has no password set up."),
    gettext_noop("Your email has been changed from %(from_email)s to %(to_email)s."),
    gettext_noop("Your password has been set."),
    gettext_noop("Your password is now changed."),
)
