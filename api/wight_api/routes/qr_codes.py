"""QR codes, for handing a link to another device."""

from io import BytesIO

import segno
from flask import Response

from wight_api.answers import PERSONAL
from wight_api.openapi import Routes
from wight_api.routes.files import SVG
from wight_engine.types import Json
from wight_schemas.people import QrCodeSchema

routes = Routes("qr codes", "Links as pictures that a phone's camera reads.")


@routes.operation("POST", "/qr-codes", body=QrCodeSchema, answers={200: SVG}, rate="jobs")
def draw_qr_code(body: Json) -> Response:
    """Draw a QR code

    The link goes in the body because it may hold a token, and addresses are logged. Nothing is stored.
    """
    picture = BytesIO()
    segno.make_qr(body["link"]).save(picture, kind="svg", light="#fff", omitsize=True, svgclass=None, lineclass=None)
    return Response(picture.getvalue(), headers=PERSONAL, content_type="image/svg+xml")
