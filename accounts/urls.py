from django.urls import include, path

from accounts import views

_pages = [
    path("", views.overview, name="account"),
    path("signup/", views.sign_up),
    path("login/", views.sign_in),
    path("visibility/", views.set_visibility, name="visibility"),
    path("name/", views.rename, name="rename"),
    path("name/accept/", views.accept_name, name="accept-name"),
    path("delete/", views.delete, name="delete-account"),
    path("sessions/<int:device_id>/end/", views.sign_out_device, name="sign-out-device"),
    path("tokens/", views.tokens, name="tokens"),
    path("tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
    path("organiser/", views.organiser, name="organiser"),
    path("organiser/invitations/<int:invitation_id>/withdraw/", views.withdraw_invitation, name="withdraw"),
    path("organiser/reset-link/", views.reset_link, name="reset-link"),
    path("invitation/<slug:secret>/", views.follow_invitation, name="invitation"),
    path("oidc/<slug:provider_id>/login/", views.go_to_provider),
    path("oidc/<slug:provider_id>/login/callback/", views.return_from_provider),
    path("", include("allauth.urls")),
]
urlpatterns = [path("accounts/", include(_pages)), path("privacy/", views.privacy, name="privacy")]
