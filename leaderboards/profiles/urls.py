from django.urls import path

from leaderboards.profiles.views import profile, result_card, result_page

urlpatterns = [
    path("players/<str:name>/", profile, name="profile"),
    path("r/<slug:language>/<slug:token>/", result_page, name="result"),
    path("r/<slug:language>/<slug:token>.png", result_card, name="result-card"),
]
