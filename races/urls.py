from django.urls import path

from races.views import actions, pages

urlpatterns = [
    path("races/", pages.races, name="races"),
    path("races/new/", actions.open_lobby, name="race-new"),
    path("races/<uuid:race_id>/", pages.race, name="race"),
    path("races/<uuid:race_id>/table/", pages.table, name="race-table"),
    path("races/<uuid:race_id>/replays/<int:seat>/", pages.replay, name="race-replay"),
    path("races/<uuid:race_id>/join/", actions.join, name="race-join"),
    path("races/<uuid:race_id>/leave/", actions.leave, name="race-leave"),
    path("races/<uuid:race_id>/remove/<int:seat>/", actions.remove, name="race-remove"),
    path("races/<uuid:race_id>/start/", actions.start, name="race-start"),
    path("races/<uuid:race_id>/rematch/", actions.rematch, name="race-rematch"),
]
