from django.contrib import admin
from django.urls import include, path

from config.api import api

urlpatterns = [
    path("api/v1/", api.urls),
    path("admin/", admin.site.urls),
    path("", include("accounts.urls")),
    path("", include("leaderboards.urls")),
    path("", include("leaderboards.leagues.urls")),
    path("", include("leaderboards.profiles.urls")),
    path("", include("leaderboards.races.urls")),
    path("", include("config.health")),
    path("", include("config.pages.urls")),
    path("", include("games.urls")),
]
