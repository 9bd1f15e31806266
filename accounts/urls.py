from django.urls import include, path

from accounts.views import account, entrance, organiser, provider, tokens

_pages = [
    path("", account.overview, name="account"),
    path("signup/", entrance.sign_up),
    path("login/", entrance.sign_in),
    path("visibility/", account.set_visibility, name="visibility"),
    path("name/", account.rename, name="rename"),
    path("name/accept/", account.accept_name, name="accept-name"),
    path("delete/", account.delete, name="delete-account"),
    path("sessions/<int:device_id>/end/", account.sign_out_device, name="sign-out-device"),
    path("tokens/", tokens.tokens, name="tokens"),
    path("tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke-token"),
    path("organiser/", organiser.organiser, name="organiser"),
    path("organiser/invitations/<int:invitation_id>/withdraw/", organiser.withdraw_invitation, name="withdraw"),
    path("organiser/reset-link/", organiser.reset_link, name="reset-link"),
    path("invitation/<slug:secret>/", organiser.follow_invitation, name="invitation"),
    path("oidc/<slug:provider_id>/login/", provider.go_to_provider),
    path("oidc/<slug:provider_id>/login/callback/", provider.return_from_provider),
    path("", include("allauth.urls")),
]
urlpatterns = [path("accounts/", include(_pages)), path("privacy/", account.privacy, name="privacy")]
