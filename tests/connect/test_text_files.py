"""CSV, JSON, XML and text files, against what Spark made of them."""

import json

import pytest
from text_cases import CASES, RECORDED, outcome

SPARK = json.loads(RECORDED.read_text())


@pytest.fixture(scope="module")
def shared(server):
    yield server.session()
    server.stop_sessions()


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_as_in_spark(shared, case, tmp_path):
    assert outcome(shared, case, tmp_path) == SPARK[case], case
