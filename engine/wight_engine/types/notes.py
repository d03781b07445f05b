"""What `Annotated` adds to a field. The server's OpenAPI document is made from the types and these notes."""

from typing import Annotated, NotRequired, get_args, get_origin, get_type_hints

# A note for a key that the library may leave out, but that the server never does.
ALWAYS_SENT = object()


def fields_of(typed: type) -> dict[str, tuple[object, list[object]]]:
    """Each key's bare type, and its notes."""
    found = {}
    for key, hint in get_type_hints(typed, include_extras=True).items():
        inner = get_args(hint)[0] if get_origin(hint) is NotRequired else hint
        bare, *notes = get_args(inner) if get_origin(inner) is Annotated else (inner,)
        found[key] = bare, notes
    return found


def description(notes: list[object]) -> str | None:
    return next((note for note in reversed(notes) if isinstance(note, str)), None)
