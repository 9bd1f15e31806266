from django.urls import path

from races import views

urlpatterns = [
    path("races/", views.races, name="races"),
    path("races/new/", views.open_lobby, name="race-new"),
    path("races/<uuid:race_id>/", views.race, name="race"),
    path("races/<uuid:race_id>/table/", views.table, name="race-table"),
    path("races/<uuid:race_id>/replays/<int:seat>/", views.replay, name="race-replay"),
    path("races/<uuid:race_id>/join/", views.join, name="race-join"),
    path("races/<uuid:race_id>/leave/", views.leave, name="race-leave"),
    path("races/<uuid:race_id>/remove/<int:seat>/", views.remove, name="race-remove"),
    path("races/<uuid:race_id>/start/", views.start, name="race-start"),
    path("races/<uuid:race_id>/rematch/", views.rematch, name="race-rematch"),
]
