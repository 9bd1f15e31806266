from django.apps import AppConfig


class GamePagesConfig(AppConfig):
    name = "games.pages"
    label = "game_pages"
