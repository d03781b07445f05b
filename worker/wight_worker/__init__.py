"""The Celery tasks: thin shells round the store."""
