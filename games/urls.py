from django.urls import path

from games.review.views import review

urlpatterns = [path("review/<uuid:attempt_id>/", review, name="review")]
