from django.urls import path

from leaderboards.leagues import views

urlpatterns = [
    path("leagues/", views.leagues, name="leagues"),
    path("leagues/removals/dismiss/", views.dismiss_removals, name="league-removals-dismiss"),
    path("leagues/join/<str:invite>/", views.invitation, name="league-invitation"),
    path("leagues/<uuid:league_id>/members/", views.members, name="league-members"),
]
