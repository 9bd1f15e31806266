from django.urls import path

from bulletins import views

urlpatterns = [
    path("leagues/<uuid:league_id>/wall-and-chat/", views.bulletins, name="league-bulletins"),
    path("wall/<str:secret>/", views.wall, name="wall"),
    path("wall/<str:secret>/join.svg", views.invitation_code, name="wall-code"),
    path("accounts/organiser/walls/", views.permit_walls, name="permit-walls"),
]
