from contextlib import contextmanager

from tests.service.hosting import Hosted, work
from wight_service.actions import upkeep
from wight_service.store.keys import Key


def archive(service, *games):
    work(service)
    for game in games:
        assert service.archiver.archive(game.id)


def archived(service, to=46, **how):
    game = Hosted(service, to=to, **how)
    archive(service, game)
    return game


def objects(folder):
    return sorted(file.name for file in folder.rglob("*") if file.is_file())


def tend(service):
    while upkeep.tend_archive(service):
        pass


def let_an_hour_pass(service):
    """For the unused objects and their uploads."""
    client = service.database.client
    for partition in service.database.partitions:
        for name in client.zrange(partition.name(Key.unused), 0, -1):
            client.zadd(partition.name(Key.unused), {name: 1})
            client.hset(partition.name(Key.unused_of_game, name[:32].decode()), name, 1)


@contextmanager
def away(folder):
    """As when a volume is not mounted: the folder is there, and empty."""
    moved = folder.rename(folder.with_name("elsewhere"))
    folder.mkdir()
    yield
    folder.rmdir()
    moved.rename(folder)


def around(monkeypatch, objects, method, before=lambda: None, after=lambda: None):
    """Lets something else happen just before or after the next call of a method of the archive."""
    real = getattr(objects, method)

    def once(*arguments):
        monkeypatch.setattr(objects, method, real)
        before()
        result = real(*arguments)
        after()
        return result

    monkeypatch.setattr(objects, method, once)
