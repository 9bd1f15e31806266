"""Middleware that the API does without. Its replies are small and many, and `kabale.api` chooses their language."""

from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware import gzip, locale
from django.utils.deprecation import MiddlewareMixin

from kabale.api import is_for_api


class _PagesOnly(MiddlewareMixin):
    def __call__(self, request: HttpRequest) -> Any:
        return self.get_response(request) if is_for_api(request) else super().__call__(request)


class LocaleMiddleware(_PagesOnly, locale.LocaleMiddleware):
    pass


class GZipMiddleware(_PagesOnly, gzip.GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith("image/png"):
            return response
        return super().process_response(request, response)
