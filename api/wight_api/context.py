"""What a route needs of the application that it runs in."""

from flask import current_app

from wight_service.service import Store


def store() -> Store:
    found: Store = current_app.extensions["store"]
    return found
