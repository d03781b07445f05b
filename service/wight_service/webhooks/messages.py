"""The body of a notice in each format, and its headers as Standard Webhooks has them."""

import hmac
import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from urllib.parse import quote

import orjson

from wight.types import InvitationData, InvitationNotice, Notice, WebhookFormat
from wight_engine.wording import all_of, say
from wight_schemas.common import timestamp
from wight_service.model.followers import Concern
from wight_service.model.hosted_game import HostedGame
from wight_service.model.lobbies import Lobby
from wight_service.model.stamps import now_ms
from wight_service.model.webhooks import SECRET_PREFIX, Webhook

RELEASE = version("wight-1860")
ZERO_WIDTH_SPACE = "\u200b"
NO_EMBEDS = 4


def body(format: WebhookFormat, news: Concern, hosted: HostedGame, origin: str) -> bytes:
    link = f"{origin}/#game={hosted.id}"
    if format != "json":
        return _for_chat(format, partial(_sentence, news, hosted), link)
    notice: Notice = {
        "type": news.event,
        "timestamp": timestamp(max(hosted.record.changed_at, hosted.position.at)),
        "data": {
            "game": hosted.id,
            "name": hosted.record.name,
            "version": hosted.position.version,
            "status": hosted.status,
            "to_act": hosted.to_act,
            "link": link,
        },
    }
    if news.event in ("stand_in", "resigned", "proposal", "message") and news.player:
        notice["data"]["player"] = news.player
    if news.event == "proposal" and hosted.proposal:
        notice["data"]["proposal"] = hosted.proposal.type
    if news.message:
        notice["data"]["message"] = news.message
    return orjson.dumps(notice)


def invitation(webhook: Webhook, lobby: Lobby, people: list[str], origin: str) -> bytes:
    """A chat has other readers, and whoever has a lobby's link may join it."""
    if webhook.is_chat:
        return _for_chat(webhook.format, partial(_invitation_sentence, lobby, people), f"{origin}/")
    link = f"{origin}/#lobby={lobby.id}"
    data = InvitationData(lobby=lobby.id, people=people, name=lobby.name, host=lobby.host_person, link=link)
    return orjson.dumps(InvitationNotice(type="invitation", timestamp=timestamp(now_ms()), data=data))


def headers(webhook: Webhook, origin: str, notice_id: str, seconds: int, signed: bytes) -> dict[str, str]:
    key = b64decode(webhook.secret.removeprefix(SECRET_PREFIX))
    signature = hmac.digest(key, f"{notice_id}.{seconds}.".encode() + signed, "sha256")
    return {
        "Content-Type": "application/json",
        "User-Agent": f"DiscordBot ({quote(origin, ':/[]%')}, {RELEASE}) wight" if webhook.is_discord else "wight",
        "webhook-id": notice_id,
        "webhook-timestamp": str(seconds),
        "webhook-signature": f"v1,{b64encode(signature).decode()}",
    }


def _for_chat(format: WebhookFormat, sentence: Callable[[Callable[[str], str]], str], link: str) -> bytes:
    """`sentence` is given the function that escapes a name."""
    if format == "discord":
        text = f"{sentence(_for_discord)} {link}"
        return orjson.dumps({"content": text, "allowed_mentions": {"parse": []}, "flags": NO_EMBEDS})
    text = f"{sentence(_for_slack)} {link}"
    return orjson.dumps({"text": text, "mrkdwn": False, "link_names": False, "unfurl_links": False})


def _invitation_sentence(lobby: Lobby, people: list[str], escape: Callable[[str], str]) -> str:
    """Without the lobby's name, in which a stranger could write much."""
    names = all_of(escape(each.name) for each in lobby.invitations if each.person in people)
    host = next((escape(member.name) for member in lobby.members if member.person == lobby.host_person), None)
    if not host:
        return say("There is an invitation to a game of 1860 for {names}.", names=names)
    if lobby.rematch_of:
        return say("{host} invites {names} to a rematch of 1860.", host=host, names=names)
    return say("{host} invites {names} to a game of 1860.", host=host, names=names)


def _sentence(news: Concern, hosted: HostedGame, escape: Callable[[str], str]) -> str:
    names = {player: escape(name) for player, name in hosted.record.display_names.items()}
    title = f"“{escape(hosted.record.name)}”" if hosted.record.name else "a game of 1860"
    if news.event == "proposal" and hosted.proposal:
        return f"{names[news.player or '']} proposes to {hosted.proposal.type} {title}."
    if news.event == "message":
        return f"{names[news.player]} has written in {title}." if news.player else f"The host has written in {title}."
    if hosted.status == "abandoned":
        return f"{title[0].upper()}{title[1:]} was abandoned."
    if result := hosted.result:
        return f"{' and '.join(names[each] for each in result['winners'])} won {title}."
    name = names[news.player or ""]
    if news.event == "resigned":
        return f"{name} has missed a deadline in {title}, and so has resigned."
    if news.event == "stand_in":
        return f"{name} has missed a deadline in {title}, and a bot plays until they are back."
    return f"It is {'still ' if news.event == 'reminder' else ''}{name}'s turn in {title}."


def _inert(name: str) -> str:
    """An invisible character keeps `@everyone`, `#channel` and `https://…` from being taken for what they spell."""
    return re.sub(r"[@#]|[:.](?=\S)", rf"\g<0>{ZERO_WIDTH_SPACE}", name)


def _for_discord(name: str) -> str:
    return re.sub(r"[\\*_~`|<>\[\]()]|^[-#]", r"\\\g<0>", _inert(name))


def _for_slack(name: str) -> str:
    return _inert(name).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
