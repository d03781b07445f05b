"""What the script that writes a game passes on to its followers. _followers.lua does that."""

from collections.abc import Container, Iterable
from functools import lru_cache
from typing import TypedDict

import orjson

from wight.types import Change
from wight_service.model.followers import Follower, concern, followers_of
from wight_service.model.hosted_game import HostedGame
from wight_service.settings import Settings
from wight_service.store.followers.scripts import FollowerRow
from wight_service.store.keys import Key, channel, digest
from wight_service.store.script import KeyOf


class Audience(TypedDict):
    followers: list[FollowerRow]
    feed_changes: int
    notice_delay_ms: int


class Announcement(Audience):
    change: bytes


@lru_cache(maxsize=4096)
def follower_id(follower: Follower) -> str:
    return digest("follower", follower.kind, follower.name)


def change_of(hosted: HostedGame) -> Change:
    change = Change(game=hosted.id, version=hosted.position.version, status=hosted.status, to_act=hosted.to_act)
    if late := hosted.late_players:
        change["stand_ins"] = late
    if resigned := hosted.resigned_players:
        change["resigned"] = resigned
    if proposal := hosted.proposal:
        change["proposal"] = proposal.type
    return change


def announcement(settings: Settings, before: HostedGame | None, after: HostedGame) -> Announcement:
    """Whoever has just lost their seat is told too. Nobody is told of standing orders or tokens."""
    followers = followers_of(after.record)
    if before and before.position is after.position:
        followers = followers | followers_of(before.record) if before.record.public != after.record.public else set()
    news = [each for each in followers if concern(after, each) not in (None, before and concern(before, each))]
    return {**audience(settings, followers, news), "change": orjson.dumps(change_of(after)) if followers else b""}


def audience(settings: Settings, followers: Iterable[Follower], with_news: Container[Follower] = ()) -> Audience:
    return {
        "followers": [_row(follower_id(each), each in with_news) for each in followers],
        "feed_changes": settings.feed_changes,
        "notice_delay_ms": settings.webhook_delay_seconds * 1000,
    }


def _row(whose: str, has_news: bool) -> FollowerRow:
    return channel(whose), KeyOf(Key.feed, whose), KeyOf(Key.hooked, whose), int(has_news)
