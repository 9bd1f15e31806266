"""A league's chat: setting it, and posting each event to it once."""

import logging
from datetime import date, timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import Player
from bulletins import webhooks
from bulletins.models import Chat, Event, Post, State
from bulletins.webhooks import Outcome
from bulletins.wording import words_of
from games.models import Daily
from kabale.live import announce
from kabale.refusals import RefusalError
from kabale.sweeps import skip_on_error
from leaderboards.leagues.models import League
from leaderboards.leagues.services import owned_league
from leaderboards.models import StaleDay
from leaderboards.scoring import week_of
from leaderboards.topics import league_topic

# A start is news for minutes only, and a trial is being waited for.
TRIES = {Event.DAY: 10, Event.WEEK: 10, Event.PODIUM: 10, Event.START: 4, Event.TRIAL: 1}
FIRST_WAIT = timedelta(seconds=30)  # each later one is twice as long
NEWS_FOR = timedelta(days=2)
KEPT_FOR = timedelta(days=30)
POSTS_A_RUN = 200

logger = logging.getLogger(__name__)


@transaction.atomic
def set_chat(player: Player | None, league_id: UUID | str, address: str | None, site_url: str) -> Chat | None:
    """None removes it. The chat is told of what happens from now on, in the active language."""
    league = owned_league(player, league_id)
    Chat.objects.filter(league=league).delete()
    announce(league_topic(league.pk))
    if address is None:
        return None
    if not (service := webhooks.service_of(address.strip())):
        message = _("That is not the address of a webhook in Slack or Discord, or of a workflow in Teams.")
        raise RefusalError(422, "invalid", message)
    fields = {"language": translation.get_language(), "site_url": site_url}
    return Chat.objects.create(league=league, address=address.strip(), service=service, **fields)


@transaction.atomic
def try_out(player: Player | None, league_id: UUID | str) -> None:
    league = owned_league(player, league_id)
    if not Chat.objects.filter(league=league).exists():
        raise RefusalError(409, "no_chat", _("The league has no chat yet."))
    if not league.posts.filter(event=Event.TRIAL, state=State.WAITING).exists():
        note(Chat.objects.filter(league=league), Event.TRIAL, uuid4())


def last_post(league: League, chat: Chat) -> Post | None:
    return league.posts.filter(created_at__gte=chat.created_at).exclude(state=State.DROPPED).order_by("pk").last()


def note(chats: QuerySet[Chat], event: Event, subject: date | UUID) -> None:
    """Noting an event again changes nothing."""
    noted = Post.objects.filter(league=OuterRef("league"), event=event, subject=str(subject))
    leagues = chats.exclude(Exists(noted)).values_list("league", flat=True)
    posts = [Post(league_id=league_id, event=event, subject=str(subject)) for league_id in leagues]
    Post.objects.bulk_create(posts, 500, ignore_conflicts=True)


def note_closed_days() -> None:
    """Each day of which every deal has closed and given its points, and the week that it ends."""
    now = timezone.now()
    recent = Daily.objects.filter(day__gte=(now - 2 * NEWS_FOR).date(), closes_at__range=(now - NEWS_FOR, now))
    for day, closed_at in recent.values_list("day").annotate(Max("closes_at")).order_by("day"):
        # In this order, since a deal is settled and its day marked stale in one transaction.
        if Daily.objects.filter(day=day, settled_at=None).exists() or StaleDay.objects.filter(day=day).exists():
            return
        chats, week = Chat.objects.filter(created_at__lte=closed_at), week_of(day)
        note(chats, Event.DAY, day)
        if day == week.last:
            note(chats, Event.WEEK, week.first)


def send_due() -> None:
    """Safe to run twice at once. A post is tried again only when it is known that the chat did not take it."""
    due = Post.objects.filter(state=State.WAITING, due_at__lte=timezone.now()).select_related("league")
    for post in due.order_by("pk")[:POSTS_A_RUN]:
        chat = Chat.objects.filter(league=post.league).first()
        lines, path = list[str](), ""
        if chat and post.created_at > timezone.now() - NEWS_FOR:
            with skip_on_error(f"post {post.pk}"), translation.override(chat.language):
                lines, path = words_of(post)
        unclaimed = Post.objects.filter(pk=post.pk, state=State.WAITING, tries=post.tries)
        if not (chat and lines):
            unclaimed.update(state=State.DROPPED)
        elif unclaimed.update(state=State.UNCERTAIN, tries=post.tries + 1, due_at=timezone.now()):
            _record(post, chat, webhooks.send(chat.address, lines, chat.site_url + path))


def _record(post: Post, chat: Chat, outcome: Outcome) -> None:
    row = Post.objects.filter(pk=post.pk)
    if outcome is Outcome.TAKEN:
        row.update(state=State.SENT)
        return
    logger.warning("Post %d to %s ended as %s, at try %d", post.pk, chat.service, outcome.name, post.tries + 1)
    if outcome is Outcome.NOT_TAKEN:
        state = State.WAITING if post.tries + 1 < TRIES[Event(post.event)] else State.FAILED
        row.update(state=state, due_at=timezone.now() + FIRST_WAIT * 2**post.tries)


def sweep() -> None:
    Post.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
