from django.urls import path

from leaderboards import (
    converters,  # noqa: F401
    views,
)

urlpatterns = [
    path("today/", views.day, name="today"),
    path("days/<day:day>/", views.day, name="day"),
    path("archive/", views.archive, name="archive"),
    path("boards/<slug:game>/<day:day>/", views.board, name="board"),
    path("boards/<slug:game>/<day:day>/deal.json", views.deal_file, name="deal-file"),
    path("boards/<slug:game>/<day:day>/house/<slug:role>/", views.house_replay, name="house-replay"),
    path("seasons/", views.season, name="seasons"),
    path("seasons/<slug:game>/<slug:period>/", views.season, name="season"),
    path("replays/<uuid:replay_id>/", views.replay, name="replay"),
    path("replays/<uuid:replay_id>.json", views.replay_file, name="replay-file"),
]
