from django.urls import path

from races.tournaments import views

urlpatterns = [
    path("tournaments/", views.tournaments, name="tournaments"),
    path("tournaments/new/", views.plan, name="tournament-new"),
    path("tournaments/weekly/<uuid:series>/", views.latest, name="tournament-series"),
    path("tournaments/<uuid:tournament_id>/", views.tournament, name="tournament"),
    path("tournaments/<uuid:tournament_id>/calendar.ics", views.calendar, name="tournament-calendar"),
    path("tournaments/<uuid:tournament_id>/join/", views.join, name="tournament-join"),
    path("tournaments/<uuid:tournament_id>/leave/", views.leave, name="tournament-leave"),
    path("tournaments/<uuid:tournament_id>/cancel/", views.cancel, name="tournament-cancel"),
]
