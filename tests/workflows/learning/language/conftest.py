import pytest

from synesth_corpus import workflows
from tests.support import record, sample_answers, write_records


@pytest.fixture
def ask(project, tmp_path):
    """Has the model `llm` predict the first sentences of the bundled sample, from a file."""

    def predict(size=6, **options):
        path = write_records(tmp_path / "uses.jsonl", map(record, list(sample_answers())[:size]))
        predictions = workflows.predict(project, path, model="llm", **options)
        return list(predictions), predictions.requests

    return predict
