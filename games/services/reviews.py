"""Reviews of attempts that are over: worked out once, and kept in every language."""

from dataclasses import fields
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from games.engine.messages import Message
from games.models import Attempt, KeptReview, Mode
from games.secrecy import may_show, reveal
from games.solvers import jobs
from games.solvers.answers import Remark, Review
from games.wording import INDEXES, say
from kabale.refusals import RefusalError
from kabale.solver_pool import REVIEW, run_solver

EDITION = 2  # raised whenever reviews change in what they find or say, so that kept ones are worked out anew


def check_reviewable(attempt: Attempt) -> None:
    """Tells its player what to wait for."""
    if may_show(attempt, only_to=attempt.player_id):
        return
    if not attempt.over:
        raise RefusalError(409, "not_over", _("A game can be reviewed once it is over."))
    if attempt.mode == Mode.RACE:
        raise RefusalError(409, "not_over", _("A game can be reviewed once the race is over."))
    raise RefusalError(409, "day_open", _("Finish your ranked attempt at this deal first."))


def review_of(attempt: Attempt, indexes: str) -> dict[str, Any]:
    check_reviewable(attempt)
    findings = KeptReview.objects.filter(attempt=attempt).values_list("findings", flat=True).first()
    if findings is None or findings.pop("edition", None) != _edition():
        findings = _findings(attempt)
        KeptReview.objects.update_or_create(attempt=attempt, defaults={"findings": findings | {"edition": _edition()}})
    language = translation.get_language()
    remarks = [
        remark | {"text": remark["text"].get(language, remark["text"]["en"])[indexes]} for remark in findings["remarks"]
    ]
    return {**findings, "remarks": remarks}


def _edition() -> str:
    """Kept findings hold their texts, so a new language or set of indexes outdates them too."""
    return " ".join([str(EDITION), *dict(settings.LANGUAGES), *INDEXES])


def _findings(attempt: Attempt) -> dict[str, Any]:
    daily = attempt.daily
    question = (reveal(attempt, only_to=attempt.player_id), attempt.legal_entries, daily is None)
    key = f"{EDITION}:{attempt.pk}:{attempt.revision}"
    review, par = run_solver(jobs.review, *question, kind=REVIEW, game=attempt.game, player=attempt.player_id, key=key)
    return _fields(review) | {
        "par": daily.par if daily else par,
        "par_is_fewest": daily.par_is_fewest if daily else par is not None,
        "chances": [round(chance, 4) for chance in review.chances],
        "remarks": [_fields(remark) | {"text": _in_every_language(remark.text)} for remark in review.remarks],
    }


def _fields(answer: Review | Remark) -> dict[str, Any]:
    return {field.name: getattr(answer, field.name) for field in fields(answer)}


def _in_every_language(message: Message) -> dict[str, dict[str, str]]:
    texts = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts[language] = {indexes: say(message, indexes) for indexes in INDEXES}
    return texts
