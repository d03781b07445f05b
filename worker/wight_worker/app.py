"""The Celery application."""

from celery import Celery

from wight_service.outbox.broker import celery_app
from wight_service.settings import Settings
from wight_worker import tasks


def create_app(settings: Settings | None = None) -> Celery:
    """On macOS, Celery starts its child processes by spawn, and hands them nothing but the app's configuration.

    So the configuration carries the settings, and names the module that a child must import to have the tasks.
    """
    settings = settings or Settings.from_env()
    app = celery_app(settings)
    app.conf.update(imports=[tasks.__name__], wight_settings=settings)
    return app
