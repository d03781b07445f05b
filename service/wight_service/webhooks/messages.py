"""The body of a notice in each format, and its headers as Standard Webhooks has them."""

import hmac
import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from urllib.parse import quote

import orjson

from wight.languages import translated
from wight.types import InvitationData, InvitationNotice, Notice
from wight_engine.wording import all_of, capitalised, plural, say, template
from wight_schemas.common import timestamp
from wight_service.model.followers import Concern
from wight_service.model.hosted_game import HostedGame
from wight_service.model.lobbies import Lobby
from wight_service.model.stamps import now_ms
from wight_service.model.webhooks import SECRET_PREFIX, Webhook

RELEASE = version("wight-1860")
ZERO_WIDTH_SPACE = "\u200b"
NO_EMBEDS = 4
# Translators: here, {game} is a game's name in quotes, or "a game of 1860".
PROPOSALS = {
    "end": template("{player} proposes to end {game}."),
    "abandon": template("{player} proposes to abandon {game}."),
    "rewind": template("{player} proposes to rewind {game}."),
    "delete": template("{player} proposes to delete {game}."),
}


def body(webhook: Webhook, news: Concern, hosted: HostedGame, origin: str) -> bytes:
    link = f"{origin}/#game={hosted.id}"
    if webhook.is_chat:
        return _for_chat(webhook, partial(_sentence, news, hosted), link)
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
        return _for_chat(webhook, partial(_invitation_sentence, lobby, people), f"{origin}/")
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


def _for_chat(webhook: Webhook, sentence: Callable[[Callable[[str], str]], str], link: str) -> bytes:
    """`sentence` is given the function that escapes a name."""
    is_discord = webhook.format == "discord"
    text = f"{translated(sentence(_for_discord if is_discord else _for_slack), webhook.language)} {link}"
    if is_discord:
        return orjson.dumps({"content": text, "allowed_mentions": {"parse": []}, "flags": NO_EMBEDS})
    return orjson.dumps({"text": text, "mrkdwn": False, "link_names": False, "unfurl_links": False})


def _invitation_sentence(lobby: Lobby, people: list[str], escape: Callable[[str], str]) -> str:
    """Without the lobby's name, in which a stranger could write much."""
    names = all_of(escape(each.name) or say("a player") for each in lobby.invitations if each.person in people)
    host = next((escape(member.name) for member in lobby.members if member.person == lobby.host_person), None)
    if not host:
        return say("There is an invitation to a game of 1860 for {names}.", names=names)
    if lobby.rematch_of:
        return say("{host} invites {names} to a rematch of 1860.", host=host, names=names)
    return say("{host} invites {names} to a game of 1860.", host=host, names=names)


def _sentence(news: Concern, hosted: HostedGame, escape: Callable[[str], str]) -> str:
    names = {player: escape(name) for player, name in hosted.record.display_names.items()}
    game = say("“{name}”", name=escape(hosted.record.name)) if hosted.record.name else say("a game of 1860")
    player = names.get(news.player or "")
    if news.event == "proposal" and hosted.proposal:
        return PROPOSALS[hosted.proposal.type].format(player=player, game=game)
    if news.event == "message" and player:
        return say("{player} has written in {game}.", player=player, game=game)
    if news.event == "message":
        return say("The host has written in {game}.", game=game)
    if hosted.status == "abandoned":
        return capitalised(say("{game} was abandoned.", game=game))
    if result := hosted.result:
        count, winners = len(result["winners"]), all_of([names[each] for each in result["winners"]], " and ")
        return plural("{winners} won {game}.", "{winners} won {game}.", count, winners=winners, game=game)
    if news.event == "resigned":
        return say("{player} has missed a deadline in {game}, and so has resigned.", player=player, game=game)
    if news.event == "stand_in":
        return say(
            "{player} has missed a deadline in {game}, and a bot plays until they are back.", player=player, game=game
        )
    if news.event == "reminder":
        return say("It is still {player}'s turn in {game}.", player=player, game=game)
    return say("It is {player}'s turn in {game}.", player=player, game=game)


def _inert(name: str) -> str:
    """An invisible character keeps `@everyone`, `#channel` and `https://…` from being taken for what they spell."""
    return re.sub(r"[@#]|[:.](?=\S)", rf"\g<0>{ZERO_WIDTH_SPACE}", name)


def _for_discord(name: str) -> str:
    return re.sub(r"[\\*_~`|<>\[\]()]|^[-#]", r"\\\g<0>", _inert(name))


def _for_slack(name: str) -> str:
    return _inert(name).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
