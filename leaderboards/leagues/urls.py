from django.urls import path

from leaderboards.leagues.views import entering, settings

urlpatterns = [
    path("leagues/", entering.leagues, name="leagues"),
    path("leagues/join/<str:invite>/", entering.invitation, name="league-invitation"),
    path("leagues/<uuid:league_id>/members/", settings.members, name="league-members"),
]
