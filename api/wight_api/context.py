"""What a route needs of the application that it runs in."""

from flask import current_app

from wight_api.pictures import Pictures
from wight_service.service import Service


def service() -> Service:
    found: Service = current_app.extensions["service"]
    return found


def pictures() -> Pictures:
    found: Pictures = current_app.extensions["pictures"]
    return found
