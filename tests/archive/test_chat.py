from tests.api.caller import Api
from tests.api.test_chat import heard, say
from tests.archive.helpers import archive, tend
from tests.archive.test_admin import backup_of, wipe
from tests.people.someone import Someone
from tests.service.hosting import all_keys
from wight_service.admin.backup import restore


def test_messages_are_archived_backed_up_and_deleted_with_their_game(service, process):
    game = Api(service).game()
    say(game, "One")
    say(game, "Two")
    archive(service, game)
    game.api = Api(process())
    assert (heard(game), heard(game, "?after=1")) == ((["One", "Two"], 2), (["Two"], 2))
    assert service.archive.stub(game.id)
    assert not [key for key in all_keys(service) if "messages" in key]

    assert say(game, "Three").json["id"] == 3
    file = backup_of(process())
    wipe(service)
    game.api = Api(restored := process())
    restore(restored, file)
    assert heard(game) == (["One", "Two", "Three"], 3)

    game.api.delete(game.path, token=game.host)
    tend(restored)
    assert not [key for key in all_keys(service) if game.id in key]


def test_unread_messages_are_counted_and_marked_without_the_game_and_are_in_backups(service, process):
    game = Api(service).game()
    bob = Someone(game.api).claim(game, 1)
    for text in ("One", "Two", "Three"):
        game.api.post(f"{game.path}/messages", {"text": text}, token=game.host)
    archive(service, game)
    bob.put(f"{game.path}/messages/read", {"id": 1})
    assert bob.games()[0]["unread"] == 2 and service.archive.stub(game.id)
    file = backup_of(process())
    wipe(service)
    bob.api = Api(restored := process())
    restore(restored, file)
    assert bob.games()[0]["unread"] == 2
