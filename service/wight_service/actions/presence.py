"""Connected bots: people who are programs, and who say that they are there to be invited."""

from wight_engine.wording import say
from wight_service.actions import access
from wight_service.errors import Refusal
from wight_service.model import permissions
from wight_service.model.credentials import Credentials
from wight_service.model.people import signed_out
from wight_service.service import Service


def announce(service: Service, credentials: Credentials, description: str | None = None, online: bool = True) -> None:
    if not (bot := access.person(service, credentials)).bot:
        raise Refusal("bots_only", say("Only a person who was made as a bot can be listed."))
    if not service.listed_bots.note(bot, credentials.sender, description, online):
        raise Refusal("too_many_bots", say("The list of bots has no room for another of yours."))
    if not service.people.find(bot.id):  # their deletion may have missed this entry
        service.listed_bots.remove(bot.id)
        raise signed_out()


def withdraw(service: Service, credentials: Credentials) -> None:
    service.listed_bots.remove(permissions.require_person(credentials))
