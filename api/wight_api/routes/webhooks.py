"""The webhooks of an API key or a person."""

from flask import Response, request

from wight import types as wire
from wight_api import language
from wight_api.access import credentials, request_key
from wight_api.answers import answer, located
from wight_api.context import service
from wight_api.openapi import IDEMPOTENCY_KEY, KEY, LOCATION, TOKEN, Routes
from wight_engine.types import Json
from wight_schemas import envelopes
from wight_schemas import following as schemas
from wight_schemas.common import timestamp
from wight_service.actions import webhooks
from wight_service.model.webhooks import Webhook

routes = Routes("webhooks", "Notices of turns and endings, sent to an address of yours.")

FOLLOWER = KEY + TOKEN
NOTICE: Json = {
    "summary": "Receive a notice",
    "description": "Signed in `webhook-id`, `webhook-timestamp` and `webhook-signature`, as Standard Webhooks says.",
    "requestBody": {"required": True, "content": {"application/json": {"schema": wire.Notice}}},
    "responses": {"2XX": {"description": "Delivered."}, "410": {"description": "Switches the webhook off."}},
}
INVITATION: Json = NOTICE | {
    "summary": "Receive an invitation",
    "requestBody": {"required": True, "content": {"application/json": {"schema": wire.InvitationNotice}}},
}


@routes.operation(
    "POST",
    "/webhooks",
    body=schemas.NewWebhookSchema,
    answers={201: {"schema": wire.NewWebhook, "headers": LOCATION}},
    refusals=(409,),
    rate="creations",
    security=FOLLOWER,
    parameters=[IDEMPOTENCY_KEY],
    callbacks={
        "notice": {"{$request.body#/url}": {"post": NOTICE}},
        "invitation": {"{$request.body#/url}": {"post": INVITATION}},
    },
)
def create_webhook(body: webhooks.NewWebhook) -> Response:
    """Create a webhook

    It is told of the games that your API key made, or in which you hold a seat. The answer has its secret, which is not
    shown again.

    A notice describes the game as it is when the notice is sent, and is dropped if its turn is over or its game
    deleted. Several commands in a row by one player are one turn. The formats `discord` and `slack` send a sentence and
    a link, with display names escaped so that they can mention nobody and link to nothing. It is in the language of
    this request.

    A `message` is sent once for a run of chat, without its text, and to a person only while it is unread. An
    `invitation` in a chat links to the home page, since whoever reads a lobby's link may join it.
    """
    origin = request.root_url.rstrip("/")
    webhook = webhooks.create(service(), credentials(), body, origin, request_key(), language.current.get())
    return located({**_body(webhook), "secret": webhook.secret}, 201, "webhooks")


@routes.operation("GET", "/webhooks", answers={200: envelopes.Webhooks}, security=FOLLOWER)
def list_webhooks() -> Response:
    """List your webhooks"""
    return answer({"webhooks": list(map(_body, webhooks.list_all(service(), credentials())))})


@routes.operation("GET", "/webhooks/<id:webhook_id>", answers={200: wire.Webhook}, security=FOLLOWER)
def read_webhook(webhook_id: str) -> Response:
    """Read a webhook"""
    return answer(_body(webhooks.read(service(), credentials(), webhook_id)))


@routes.operation("GET", "/webhooks/<id:webhook_id>/deliveries", answers={200: envelopes.Deliveries}, security=FOLLOWER)
def list_deliveries(webhook_id: str) -> Response:
    """List a webhook's latest attempts

    The last 50, each with its `status` or `error`.
    """
    return answer({"deliveries": webhooks.deliveries(service(), credentials(), webhook_id)})


@routes.operation("DELETE", "/webhooks/<id:webhook_id>", answers={204: None}, security=FOLLOWER)
def delete_webhook(webhook_id: str) -> Response:
    """Delete a webhook"""
    webhooks.delete(service(), credentials(), webhook_id)
    return Response(status=204)


def _body(webhook: Webhook) -> wire.Webhook:
    return {
        "id": webhook.id,
        "url": webhook.url,
        "events": list(webhook.events),
        "format": webhook.format,
        "language": webhook.language,
        "active": webhook.switched_off_at is None,
        "failing_since": timestamp(webhook.failing_since) if webhook.failing_since else None,
        "created_at": timestamp(webhook.created_at),
    }
