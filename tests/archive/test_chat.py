from tests.api.caller import Api
from tests.api.test_chat import heard, say
from tests.archive.helpers import archive, tend
from tests.archive.test_admin import backup_of, wipe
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
