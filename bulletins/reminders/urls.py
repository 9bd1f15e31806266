from django.urls import path

from bulletins.reminders.views import reminders

urlpatterns = [path("reminders/", reminders, name="reminders")]
