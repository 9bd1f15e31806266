"""Every part of a library that the product uses although the library does not promise it.

Use a public way where there is one. Where there is none, list the part here with the reason, so that an upgrade which
moves it fails in this file and not on a site.
"""

import inspect
import json
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

ROOT = Path(__file__).parent.parent
NOT_PRODUCT = {"benchmarks", "scripts", "tests"}
# Django documents these, and the underscore only keeps them clear of a model's fields.
DOCUMENTED = ["_base_manager", "_default_manager", "_meta"]

# Each part, with the parameters that it must begin with if we call it.
PARTS = {
    # After a reset, allauth forgives wrong passwords by e-mail address only, and players sign in by name.
    "allauth.account.adapter:DefaultAccountAdapter._delete_login_attempts_cached_email": "self request credentials",
    # allauth makes a reset link only to mail it, and the organiser hands one over.
    "allauth.account.forms:default_token_generator.make_token": "user",
    "allauth.account.utils:user_pk_to_url_str": "user",
    # Django gives a backend's `get_user` no request, and the session has read the account already.
    "allauth.core.context:request": None,
    # We wrap the provider's views, to say so when it does not answer.
    "allauth.socialaccount.providers.openid_connect.views:callback": "request provider_id",
    "allauth.socialaccount.providers.openid_connect.views:login": "request provider_id",
    # A device is noted once a day, where allauth's middleware would write at every request.
    "allauth.usersessions.models:UserSessionManager.create_from_request": "self request",
    # A session store drops an unknown key in this way, as Django's own do.
    "django.contrib.sessions.backends.base:SessionBase._session_key": None,
    # A prepared query compiles its SQL once.
    "django.db.models.sql.query:Query.get_compiler": "self using",
    "django.db.models.sql.compiler:SQLCompiler.apply_converters": "self rows converters",
    "django.db.models.sql.compiler:SQLCompiler.as_sql": "self",
    "django.db.models.sql.compiler:SQLCompiler.get_converters": "self expressions",
    "django.db.backends.base.operations:BaseDatabaseOperations.adapt_datefield_value": "self value",
    "django.db.backends.base.operations:BaseDatabaseOperations.adapt_datetimefield_value": "self value",
    # A backup's tables are as its own migrations left them, and `loaddata` knows only today's models.
    "django.db.backends.base.base:BaseDatabaseWrapper.check_constraints": "self",
    "django.db.backends.base.operations:BaseDatabaseOperations.execute_sql_flush": "self sql_list",
    "django.db.backends.base.operations:BaseDatabaseOperations.sequence_reset_sql": "self style model_list",
    "django.db.backends.base.operations:BaseDatabaseOperations.sql_flush": "self style tables",
    "django.db.migrations.executor:MigrationExecutor.migrate": "self targets plan",
    "django.db.migrations.graph:MigrationGraph.forwards_plan": "self target",
    "django.db.migrations.loader:MigrationLoader.project_state": "self nodes",
    "django.db.migrations.recorder:MigrationRecorder.applied_migrations": "self",
    # A start says that it migrates only if it does, and holds its lock on a connection outside the pool.
    "django.db.migrations.executor:MigrationExecutor.migration_plan": "self targets",
    "django.db.backends.base.base:BaseDatabaseWrapper.get_connection_params": "self",
    # The scripts' catalog holds our strings alone, where Django's view adds those of every app.
    "django.utils.translation.trans_real:DjangoTranslation": "language domain localedirs",
    "django.views.i18n:JavaScriptCatalog.get_catalog": "self",
    # A form's token tells a second submission from a new one.
    "django.middleware.csrf:CSRF_TOKEN_LENGTH": None,
    # Ninja's own check answers with a text that is neither translated nor shaped like our refusals.
    "ninja.utils:check_csrf": "request",
    # The WSGI adapter borrows the step from a scope to an environ.
    "a2wsgi.wsgi:build_environ": "scope body",
    # A broadcast is framed once for all sockets. The live tests try the protocol's fields on real connections.
    "uvicorn.protocols.websockets.websockets_sansio_impl:WebSocketsSansIOProtocol.handle_connect": "self event",
    # The log names the error that Celery has wrapped.
    "celery.utils.serialization:UnpickleableExceptionWrapper": "exc_module exc_cls_name",
    # Granian's workers skip `atexit`, and must stop their solvers.
    "multiprocessing.util:Finalize": "obj callback args kwargs exitpriority",
}
LISTED = {re.split("[:.]", part)[-1] for part in PARTS}


@pytest.fixture(scope="module")
def packages():
    return sorted({path.parent.name for path in ROOT.glob("*/__init__.py")} - NOT_PRODUCT)


@pytest.fixture(scope="module")
def sources(packages):
    return {path: path.read_text() for package in packages for path in (ROOT / package).rglob("*.py")}


@pytest.mark.parametrize(("part", "parameters"), PARTS.items())
def test_the_part_has_not_moved(part, parameters):
    found = resolve_name(part)
    if parameters:
        expected = parameters.split()
        assert list(inspect.signature(found).parameters)[: len(expected)] == expected


def test_each_listed_part_is_still_used(sources):
    assert LISTED - set(re.findall(r"\w+", "".join(sources.values()))) == set()


def test_no_other_private_name_is_reached_for(packages, sources):
    rules = ["--isolated", "--preview", "--ignore-noqa", "--select=SLF001,PLC2701", "--output-format=json"]
    ruff = subprocess.run([sys.executable, "-m", "ruff", "check", *rules, *packages], cwd=ROOT, capture_output=True)
    code = "".join(sources.values())
    used = {re.search(r"`(\w+)`", finding["message"])[1] for finding in json.loads(ruff.stdout)}
    used |= set(re.findall(r'[gs]etattr\([\w.]+, "(_[a-z]\w*)"', code))
    our_own = set(re.findall(r"def (_\w*)", code))
    assert used - our_own - set(DOCUMENTED) <= LISTED
    assert "_delete_login_attempts_cached_email" in used


def test_no_subclass_touches_another_private_name(packages, sources):
    """ruff lets a class override its base's private parts, and reach for them through `self`."""
    used = set()
    for path, text in sources.items():
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        names = set(re.findall(r"(?:def |self\.|cls\.|super\(\)\.|^    )(_[a-z]\w*)", text, re.MULTILINE))
        if names and re.search(r"^class \w+\(", text, re.MULTILINE):
            classes = inspect.getmembers(import_module(module), inspect.isclass)
            bases = {base for _name, each in classes if each.__module__ == module for base in each.__mro__}
            theirs = [base for base in bases if base.__module__.split(".")[0] not in packages]
            used |= names & {name for base in theirs for name in vars(base)}
    assert used - set(DOCUMENTED) <= LISTED
    assert "_session_key" in used


def test_allauths_internals_and_its_rate_limiter_are_not_imported(sources):
    """allauth means to withdraw `allauth.core.ratelimit`."""
    pattern = re.compile(r"^\s*(from|import) allauth.*\b(internal|ratelimit)\b", re.MULTILINE)
    assert [path for path, text in sources.items() if pattern.search(text)] == []
