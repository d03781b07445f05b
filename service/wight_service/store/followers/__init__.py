"""Feeds, webhooks, and requests that wait for a change."""
