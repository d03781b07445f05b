"""Every error that the API gives: its code, its status and its meaning."""

from marshmallow import fields

from wight.files import FILE_ERRORS
from wight_engine import REFUSALS
from wight_schemas.game.fields import GameSchema, choice, listing, mapping, number, text

_FILE_STATUSES = {"unreadable_file": 400, "file_too_large": 413, "too_many_actions": 413}

PROBLEMS: dict[str, tuple[int, str]] = {
    **{code: (422, meaning) for code, meaning in REFUSALS.items()},
    **{code: (_FILE_STATUSES.get(code, 422), meaning) for code, meaning in FILE_ERRORS.items()},
    "unreadable_request": (400, "The body is not JSON, or the request is not well-formed HTTP."),
    "token_required": (401, "The route needs a seat's or the host's token."),
    "unknown_token": (401, "The token is neither one of this game's nor a person's."),
    "person_required": (401, "The route needs a person's token."),
    "key_required": (401, "The route needs an API key."),
    "unknown_key": (401, "The API key is not one of this service's."),
    "not_your_turn": (403, "The token's seat is not the one to act."),
    "not_your_seat": (403, "The token belongs to another seat."),
    "not_your_game": (403, "The person holds no seat in the game, and is not its host."),
    "not_your_batch": (403, "The batch belongs to another API key."),
    "host_only": (403, "Only the host may do this."),
    "advice_off": (403, "Advice and reviews are switched off until the game is over."),
    "rewind_forbidden": (403, "Only the host may make this rewind."),
    "listing_closed": (403, "A service with no API keys lists its games and batches only to local callers."),
    "foreign_host": (403, "A service on loopback was called directly, by a public name that it does not know."),
    "foreign_origin": (403, "A web page that is neither the service's own nor an allowed one tried to make a change."),
    "not_found": (404, "There is no such route, game, version, seat, lobby, job or batch."),
    "method_not_allowed": (405, "The route does not take this method."),
    "stale_version": (409, "The game is no longer at the version, or stamp, that the request names."),
    "too_many_webhooks": (409, "The API key or the person has reached the limit of webhooks."),
    "game_abandoned": (409, "The host has abandoned the game."),
    "log_full": (409, "The game's log has reached its limit of entries."),
    "too_many_tokens": (409, "The person has reached their limit of tokens."),
    "too_many_games": (409, "The person, API key or address has reached its limit of games."),
    "cursor_expired": (410, "The feed no longer has all the changes since the cursor. List the games afresh."),
    "too_many_lobbies": (409, "The caller has reached the limit of open lobbies."),
    "lobby_full": (409, "The lobby is full, and its game has started."),
    "body_too_large": (413, "The body is over the limit."),
    "invalid_request": (422, "A field is missing, unknown, or of the wrong type or size."),
    "bad_players": (422, "A game takes 2 to 4 distinct, printable names."),
    "bad_options": (422, "Two of the options cannot be combined."),
    "bad_start": (422, "A batch's start has no such position, is over there, or has other rules than were asked for."),
    "bad_house_rules": (422, "A house rule has an unknown key, or a value that makes no game."),
    "unknown_bot": (422, "No bot of that name is installed."),
    "bad_rewind": (422, "A rewind must go to an earlier version."),
    "batch_too_large": (422, "The batch has more games than the limit."),
    "idempotency_key_reused": (422, "The Idempotency-Key was used for a different request."),
    "forbidden_address": (422, "The webhook's address is not public."),
    "rate_limited": (429, "The caller has reached the rate limit for this kind of request."),
    "too_many_waiters": (429, "The caller or the API process has reached its limit of open long polls."),
    "too_many_jobs": (429, "The game has reached its limit of queued and running jobs."),
    "too_many_batches": (429, "The caller has reached the limit of queued and running batches."),
    "internal_error": (500, "A fault in the service, which is logged with the request's id."),
    "store_unavailable": (503, "Redis is unreachable, refuses writes, could lose them, or is being restored."),
    "archive_unavailable": (503, "The game is in the archive, which does not answer."),
    "store_full": (503, "Redis is near its memory limit, so nothing new can be created."),
    "not_replicated": (503, "The change reached too few replicas in time."),
    "game_busy": (503, "Other requests changed the game, person or lobby during each attempt at this one."),
    "damaged_game": (503, "An entry of the game's log cannot be read or played."),
    "newer_release_needed": (503, "The storage format or rules revision is newer than this process knows."),
    "shutting_down": (503, "The process is stopping."),
}


class ProblemSchema(GameSchema):
    """An error, as in RFC 9457."""

    type = text("Always `about:blank`: see `code`.")
    title = text("The status in words.")
    status = number("The HTTP status.")
    code = choice(
        "What went wrong, for programs. A code keeps its meaning, and later releases may add codes.", PROBLEMS
    )
    detail = text("What went wrong, for people.")
    errors = mapping(listing(fields.String()), "For `invalid_request`: the faults, by field.", required=False)
    version = number("For `stale_version`: the latest version.", required=False)
    stamp = text("For `stale_version`: the latest stamp.", required=False)
    command = number("In a preview: the command that was refused, counted from 0.", required=False)
