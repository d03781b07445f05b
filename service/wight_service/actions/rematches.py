"""A rematch: one lobby for each game, in which its players meet again."""

from wight_engine.wording import say
from wight_service.actions import access, lobbies
from wight_service.actions.lobbies import NewLobby, Opened
from wight_service.errors import Refusal
from wight_service.model import permissions
from wight_service.model.credentials import Credentials
from wight_service.model.hosted_game import HostedGame
from wight_service.model.ratings import bot_id
from wight_service.model.records import Record
from wight_service.model.seats import Seat
from wight_service.service import Service


def ask(service: Service, credentials: Credentials, game_id: str) -> Opened:
    """For a seat. The first to ask opens the lobby, and a person who asks later joins it.

    If the first brought a new arbiter, the others are only shown the lobby, so that they see that before they join.
    """
    hosted = service.hosted_games.read(game_id)
    if not (own := permissions.identify(hosted.record, credentials).players):
        raise Refusal("not_your_seat", say("Only a player of this game may ask for a rematch."))
    if not (lobby := service.lobbies.rematch_of(game_id)):
        if opened := lobbies.open_rematch(service, credentials, game_id, _like(service, credentials, hosted, own)):
            return opened
        return ask(service, credentials, game_id)  # another player came first
    if credentials.person and not lobby.game and lobby.owner in (None, hosted.record.owner, credentials.key_name):
        return Opened(lobbies.join(service, credentials, lobby.id), None)
    return Opened(lobbies.settle(service, lobby.id), None)


def _like(service: Service, credentials: Credentials, hosted: HostedGame, own: tuple[str, ...]) -> NewLobby:
    """The players control it, whoever did before: asking first gives nobody power over the others."""
    record, game = hosted.record, hosted.position.game
    others = [seat for seat in record.seats if seat.player not in own]
    bots = [seat.bot for seat in others if seat.bot and _was_a_bots(record, seat)]
    seats = others if credentials.person else record.seats  # a seat's token does not act for its person
    people = [seat.person for seat in seats if seat.person and (seat.player in own or not _was_a_bots(record, seat))]
    is_same_owner = record.owner == access.key_owner(service, credentials)
    new = NewLobby(
        size=len(record.seats),
        options=list(game.options),
        house_rules=game.house_rules,
        name=record.name,
        metadata=record.metadata if is_same_owner else {},
        advice=record.advice and not record.rated,
        control="players",
        rated=bool(record.rated),
        bots=bots,
        invite=[person for person in people if service.people.find(person)],
    )
    if record.clock:
        new["deadline"] = record.clock.deadline
    return new


def _was_a_bots(record: Record, seat: Seat) -> bool:
    """Not if a bot merely played on for a person who left."""
    if record.rated:
        return record.rated[record.seats.index(seat)] == bot_id(seat.bot or "")
    return bool(seat.bot) and not seat.handed_over and not record.has_resigned(seat.player)
