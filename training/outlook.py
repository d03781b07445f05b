"""Teaching the outlook network how sketches end, from the start of each of their stock rounds."""

from random import Random

from training.league import any_style
from training.networks import Examples
from training.sketches import LAST_TURN, Table, scores
from wight.bots.expert.habits.playout import play_through
from wight.bots.expert.judgement.features import features
from wight.bots.expert.judgement.weights import Weights
from wight.bots.expert.judgement.worlds import VARIETY, varied
from wight.bots.expert.sketch.ledger import OVER

STYLES = 300


def examples(weights: Weights, players: int, games: int) -> Examples:
    """Some players use tricks for the first turns, and then hand over. So odd positions are met, and played well."""
    rng, style, found = Random(players), weights.styles[players], Examples()
    table = Table(players, weights.growth, rng)
    odd, sound = [any_style(style, rng) for _ in range(STYLES)], [varied(style, VARIETY, rng) for _ in range(STYLES)]
    for _ in range(games):
        ledger, positions = table.new_game(rng.choices(odd, k=players)), []
        play_through(ledger, rng.choice((1, 2, 2, 3, 4, 5)))
        for player in ledger.players:
            player.adopt(rng.choice(sound), ledger.phase)
        while ledger.step != OVER and ledger.turn <= LAST_TURN:
            positions.append(features(ledger))
            play_through(ledger, ledger.turn)
        found.add(positions, scores(ledger))
    return found
