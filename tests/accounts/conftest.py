from tests.support.accounts import mail_server
from tests.support.provider import provider

__all__ = ["mail_server", "provider"]
