"""The intervals and tests, against SciPy's and statsmodels'."""

from collections import Counter
from random import Random

import pytest
from scipy import stats

from wight.inference import comparisons
from wight.inference.distributions import binomial_p, fisher_p, student_95, student_p
from wight.inference.estimates import estimate, wilson


def separate(values):
    return estimate({(game, game, value): 1 for game, value in enumerate(values)})


def rate(wins, games):
    return separate([1] * wins + [0] * (games - wins))


def normal(count, mean, deviation, seed):
    rng = Random(seed)
    return [rng.gauss(mean, deviation) for _ in range(count)]


@pytest.mark.parametrize("freedom", [1, 1.5, 2, 7, 39, 600, 100_000])
def test_students_distribution(freedom):
    for t in (0, 0.3, 1.7, 1.8, 2, 4, 12):
        assert student_p(t, freedom) == pytest.approx(2 * stats.t.sf(t, freedom), rel=1e-6)
    assert student_95(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-6)


def test_the_exact_tests():
    rng = Random(1)
    for _ in range(60):
        m, n, chance = rng.choice([1, 6, 40, 600, 20_000]), rng.choice([2, 40, 600]), rng.choice([0.01, 1 / 3, 0.5])
        a, b = (sum(rng.random() < chance * rng.choice([1, 1, 1.2]) for _ in range(games)) for games in (m, n))
        assert fisher_p(a, m, b, n) == pytest.approx(stats.fisher_exact([[a, m - a], [b, n - b]]).pvalue, rel=1e-6)
        assert binomial_p(a, m, chance) == pytest.approx(stats.binomtest(a, m, chance).pvalue, rel=1e-6)


@pytest.mark.parametrize(("wins", "games"), [(50, 100), (0, 20), (200, 200), (2, 6), (4, 300)])
def test_a_rate_has_wilsons_interval(wins, games):
    expected = stats.binomtest(wins, games).proportion_ci(method="wilson")
    assert rate(wins, games).rate_interval() == pytest.approx(tuple(expected))


@pytest.mark.parametrize("wins", [1, 2, 3])
def test_a_rare_outcome_has_the_poisson_limit(wins):
    limit = stats.chi2.ppf(0.05, 2 * wins) / 2 / 100
    assert (wilson(wins / 100, 100).low, 1 - wilson(1 - wins / 100, 100).high) == pytest.approx([limit] * 2, rel=1e-3)


def test_a_mean_has_students_interval_and_more_towards_a_long_tail():
    assert separate(range(10)).mean_interval() == pytest.approx(stats.ttest_1samp(range(10), 0).confidence_interval())
    tailed = [10] * 38 + [11, 14]
    found, student = separate(tailed).mean_interval(), stats.ttest_1samp(tailed, 0).confidence_interval()
    assert found.low == pytest.approx(student.low) and found.high > student.high + 0.1
    assert (separate([7, 7]).mean_interval(), separate([0] * 40).mean_interval()) == (None, wilson(0, 40))


def test_forty_games_without_a_rare_ending_are_no_change():
    found = comparisons.of_rates(rate(44, 600), rate(0, 40))
    assert found.p_value == pytest.approx(stats.fisher_exact([[44, 556], [0, 40]]).pvalue) and found.p_value > 0.1


@pytest.mark.parametrize(("few", "equal_variances"), [(0.5, True), (2, False)])
def test_two_means_get_the_larger_of_two_standard_errors(few, equal_variances):
    before, after = normal(600, 0, 1, 1), normal(40, 0.5, few, 2)
    t = stats.ttest_ind(after, before, equal_var=equal_variances).statistic
    assert comparisons.of_means(separate(before), separate(after)).p_value == pytest.approx(2 * stats.t.sf(abs(t), 39))


def test_no_test_is_surer_than_shuffling():
    assert comparisons.of_means(separate([1] * 3), separate([2] * 3)).p_value == pytest.approx(0.1)
    assert comparisons.of_paired_means([5] * 4, separate([5] * 4)).p_value == 0.125


def test_paired_means_get_students_paired_test():
    changes = normal(30, 0.3, 1, 3)
    found, expected = comparisons.of_paired_means(changes, separate(changes)), stats.ttest_1samp(changes, 0)
    assert (*found.interval, found.p_value) == pytest.approx((*expected.confidence_interval(), expected.pvalue))


def test_a_game_counts_once_however_often_it_is_repeated():
    values = normal(20, 0, 1, 4)
    repeated = estimate({(game, game, value): 15 for game, value in enumerate(values)})
    assert (repeated.games, repeated.size) == (300, 20)
    assert repeated.mean_interval() == pytest.approx(separate(values).mean_interval())


def test_games_with_one_opening_count_as_one_unless_other_openings_show_that_it_decides_little():
    def worth(openings, value):
        return estimate(Counter((game % openings, game, value(game)) for game in range(300))).size

    luck = normal(300, 0, 1, 5)
    assert (worth(1, luck.__getitem__), worth(30, lambda game: game % 30)) == (1, 30)
    assert worth(30, luck.__getitem__) > 200


def test_a_few_large_openings_that_decide_much_are_allowed_for():
    rng, covered = Random(9), 0
    for _ in range(400):
        openings = [(opening, rng.random() < 0.5) for opening in range(16)]
        games = [each for each in openings for _ in range(20 if each[0] < 4 else 1)]
        wins = ((opening, game, won ^ (rng.random() < 0.05)) for game, (opening, won) in enumerate(games))
        low, high = estimate(Counter(wins)).rate_interval()
        covered += low <= 0.5 <= high
    assert covered >= 0.93 * 400


@pytest.mark.slow
def test_against_statsmodels():
    from statsmodels.regression.linear_model import OLS
    from statsmodels.stats.contingency_tables import mcnemar
    from statsmodels.stats.multitest import multipletests
    from statsmodels.stats.proportion import confint_proportions_2indep

    for a, m, b, n in [(44, 600, 0, 40), (50, 100, 70, 100), (6, 6, 2, 6)]:
        expected = confint_proportions_2indep(b, n, a, m, method="newcomb")
        assert comparisons.of_rates(rate(a, m), rate(b, n)).interval == pytest.approx(expected)
    paired = comparisons.of_paired_rates([1] * 15 + [-1] * 5 + [0] * 80, 100)
    assert paired.p_value == pytest.approx(mcnemar([[80, 15], [5, 0]], exact=True).pvalue)
    rng = Random(6)
    for _ in range(10):
        p_values = [rng.random() ** 6 for _ in range(12)]
        real = multipletests(p_values, method="holm")[0]
        assert comparisons.beyond_chance(dict(enumerate(p_values))) == {at for at in range(12) if real[at]}
    openings, by_opening = [game % 200 for game in range(1000)], normal(200, 0, 1, 7)
    values = [by_opening[opening] + luck for opening, luck in zip(openings, normal(1000, 0, 1, 8), strict=True)]
    found = estimate(Counter(zip(openings, range(1000), values, strict=True)))
    error = OLS(values, [1] * 1000).fit(cov_type="cluster", cov_kwds={"groups": openings}).bse[0]
    assert (found.variance / found.size) ** 0.5 == pytest.approx(error, rel=0.01)
