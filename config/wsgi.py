"""The HTTP side of the site."""

import os

from django.core.wsgi import get_wsgi_application

from hosting.static import with_static_files

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = with_static_files(get_wsgi_application())
