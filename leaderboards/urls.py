from django.urls import path

from leaderboards import converters  # noqa: F401
from leaderboards.views import archive, boards, days, replays, seasons

urlpatterns = [
    path("today/", days.day, name="today"),
    path("days/<day:day>/", days.day, name="day"),
    path("archive/", archive.archive, name="archive"),
    path("boards/<slug:game>/<day:day>/", boards.board, name="board"),
    path("boards/<slug:game>/<day:day>/deal.json", replays.deal_file, name="deal-file"),
    path("seasons/", seasons.season, name="seasons"),
    path("seasons/<slug:game>/<slug:period>/", seasons.season, name="season"),
    path("replays/<uuid:replay_id>/", replays.replay, name="replay"),
    path("replays/<uuid:replay_id>.json", replays.replay_file, name="replay-file"),
]
