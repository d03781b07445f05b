"""What every type of job must do. A new row of the table is tested here with no further work."""

from functools import partial
from typing import get_args

import pytest

from tests.api.caller import fits, problem
from tests.service.hosting import FIRST_RUN, Hosted, work
from wight.types import JobType
from wight_service.actions import job_types
from wight_service.actions.job_types import JOB_TYPES


@pytest.fixture
def path(api):
    return f"/v1/games/{Hosted(api.service, to=FIRST_RUN).id}/jobs"


def test_the_table_has_every_public_type():
    assert set(JOB_TYPES) == set(get_args(JobType))


@pytest.mark.parametrize("name", JOB_TYPES)
def test_a_type_gives_the_result_that_its_schema_describes(api, path, name, monkeypatch):
    monkeypatch.setattr(job_types, "translatable_review", partial(job_types.translatable_review, budget=1_000))
    location = api.post(path, {"type": name}).headers["Location"]
    work(api.service)
    job = api.get(location).json
    assert (job["type"], job["status"]) == (name, "done")
    assert fits(JOB_TYPES[name].result.__name__, job["result"])


def test_types_that_share_a_parameter_share_its_field():
    fields = {}
    for calculation in JOB_TYPES.values():
        for name, field in calculation.parameters.items():
            assert fields.setdefault(name, field) is field


def test_a_parameter_of_another_type_is_refused(api, path):
    response = api.post(path, {"type": "nationalisation", "goal": "total"})
    assert problem(response) == (422, "invalid_request")
    assert "Only a best_run takes this." in response.text
