"""Signing a person's devices in and out."""

from flask import Response

from wight import types as wire
from wight_api import cookies
from wight_api.access import credentials
from wight_api.answers import answer, person_body
from wight_api.context import service
from wight_api.openapi import ANYONE, TOKEN, Routes
from wight_schemas import envelopes
from wight_schemas import people as schemas
from wight_schemas.common import timestamp
from wight_service.actions import access, devices, people, signing_in
from wight_service.model.people import LINK_SECONDS, Device

routes = Routes("devices", "Signing a person's devices in and out. A device is whatever has one of their tokens.")

PAGE = [{"page": list[str]()}]


@routes.operation("GET", "/me/devices", answers={200: envelopes.Devices}, security=TOKEN)
def list_devices() -> Response:
    """List your devices"""
    person = access.person(service(), credentials())
    own = person.device(credentials().token)
    return answer({"devices": [_device_body(device, device == own) for device in person.devices]})


@routes.operation("DELETE", "/me/devices/<id:device_id>", answers={204: None}, security=TOKEN)
def sign_device_out(device_id: str) -> Response:
    """Sign one device out

    Its token stops working, and so does all that it may have kept: the tokens of your seats, and every token of the
    games that you host. People keep the seats that they hold, and any other player needs a new token. Its webhooks and
    its sign-in link end. So does your recovery code if that device made it, unless the device signs itself out.
    """
    devices.sign_out(service(), credentials(), device_id)
    return Response(status=204)


@routes.operation("POST", "/me/tokens", answers={201: envelopes.Token}, refusals=(409,), security=TOKEN)
def add_token() -> Response:
    """Get a token for another device"""
    return answer({"token": people.add_token(service(), credentials())}, 201)


@routes.operation("DELETE", "/me/tokens", answers={204: None}, security=TOKEN)
def sign_others_out() -> Response:
    """Sign your other devices out

    Only the token of this request goes on working, and only the webhooks and codes that were made with it stay. If
    any of your devices is a browser, the tokens of your games end too, as when one device is signed out, and so does
    the hold of anyone who claimed your seats alongside you.
    """
    devices.sign_others_out(service(), credentials())
    return Response(status=204)


@routes.operation("POST", "/me/sign-in-links", answers={201: wire.SignInLink}, security=TOKEN)
def make_sign_in_link() -> Response:
    """Get the code of a link that signs another device in

    It works once, for ten minutes, and replaces any earlier one. The web page takes it as `/#signin=CODE`.
    """
    code, kept = signing_in.make_link(service(), credentials())
    return answer({"code": code, "expires_at": timestamp(kept.created_at + LINK_SECONDS * 1000)}, 201)


@routes.operation("POST", "/me/recovery-code", answers={201: envelopes.RecoveryCode}, security=TOKEN)
def make_recovery_code() -> Response:
    """Get a recovery code

    It signs a device in even when all the others are lost, any number of times. It replaces any earlier one.
    """
    return answer({"code": signing_in.make_recovery_code(service(), credentials())}, 201)


@routes.operation(
    "POST",
    "/sign-ins",
    body=schemas.SignInSchema,
    answers={201: wire.NewPerson},
    refusals=(409,),
    security=TOKEN + ANYONE,
)
def sign_in(body: signing_in.SignIn) -> Response:
    """Get a token for the code of a sign-in link, or for a recovery code

    A device that sends another person's token stops being them, and brings along their seats, the games that they
    host, their lobbies and its webhooks. If nobody can sign in as that person any more, they are deleted.
    """
    person, token = signing_in.by_code(service(), credentials(), body)
    return answer({**person_body(person), "token": token}, 201)


@routes.operation("GET", "/session", answers={200: envelopes.Session}, security=PAGE)
def read_session() -> Response:
    """For the web page: read who is signed in, and renew their cookie"""
    cookies.require_own_page()
    if person := signing_in.visit(service(), credentials()):
        return cookies.keep(answer({"person": person_body(person)}), credentials().token)
    # A cookie that does not work is left alone, since a restore may yet bring its person back.
    return answer({"person": None})


@routes.operation(
    "POST", "/session", body=schemas.NewSessionSchema, answers={200: wire.Person}, refusals=(404, 409), security=PAGE
)
def start_session(body: signing_in.SignIn) -> Response:
    """For the web page: sign in, and set the cookie

    With a `code` or a person's `token`, this is like `POST /v1/sign-ins`. Otherwise a browser that is nobody yet
    becomes a new person.
    """
    cookies.require_own_page()
    person, token = signing_in.start_session(service(), credentials(), body)
    return cookies.keep(answer(person_body(person)), token)


@routes.operation("DELETE", "/session", answers={204: None}, security=PAGE)
def end_session() -> Response:
    """For the web page: sign this browser out, and remove its cookie"""
    cookies.require_own_page()
    devices.sign_out(service(), credentials())
    return cookies.keep(Response(status=204), None)


def _device_body(device: Device, is_current: bool) -> wire.Device:
    return {
        "id": device.id,
        "kind": device.kind,
        "name": device.name,
        "current": is_current,
        "created_at": timestamp(device.created_at) if device.created_at else None,
        "visited_at": timestamp(device.visited_at) if device.visited_at else None,
    }
