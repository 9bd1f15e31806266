from django.conf.urls.i18n import i18n_patterns
from django.contrib import admin
from django.urls import include, path

from config.api import api
from pages.urls import in_each_language

urlpatterns = [
    path("api/v1/", api.urls),
    path("admin/", admin.site.urls),
    path("", include("accounts.urls")),
    path("", include("leaderboards.urls")),
    path("", include("leaderboards.leagues.urls")),
    path("", include("leaderboards.profiles.urls")),
    path("", include("races.urls")),
    path("", include("races.tournaments.urls")),
    path("", include("bulletins.urls")),
    path("", include("bulletins.reminders.urls")),
    path("", include("pages.urls")),
    path("", include("games.urls")),
    *i18n_patterns(path("", include(in_each_language)), path("", include("learning.urls"))),
]

handler400 = "pages.errors.bad_request"
handler403 = "pages.errors.forbidden"
handler404 = "pages.errors.page_not_found"
handler429 = "accounts.views.too_many_tries"  # allauth's
handler500 = "pages.errors.server_error"
