import pytest

from synesth_corpus.workflows import Project

pytest_plugins = [
    "tests.support.needs",
    "tests.support.savings",
    "tests.support.servers",
    "tests.support.postgres",
    "tests.support.browser",
    "tests.support.stand_in",
    "tests.support.decision_lab",
    "tests.support.teams",
    "tests.support.chat_server",
]


def pytest_collection_modifyitems(items):
    """The longest tests go first, or one worker would end with them while the other is idle."""
    items.sort(key=lambda item: item.path.name != "test_whole_loop.py")


@pytest.fixture(autouse=True, scope="session")
def no_real_project():
    """A developer's own settings must not point a test at real work."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("SYNESTH_DB", "SYNESTH_STUDIO_TOKEN"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(autouse=True, scope="session")
def no_real_kept_weights(tmp_path_factory):
    """Not through SYNESTH_CACHE, which would have Label Studio installed anew."""
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("synesth_corpus.files.user_cache.weights_folder", lambda: folder)
        yield


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A real BERT with small random weights, for tests of the plumbing around an encoder."""
    import torch
    from transformers import BertConfig, BertForMaskedLM, BertTokenizer

    from synesth_corpus.corpus.bundled_sample import SAMPLE_ANSWERS

    folder = tmp_path_factory.mktemp("encoder")
    characters = sorted(set(SAMPLE_ANSWERS.read_text(encoding="utf-8")) - set("\t\n") | set("[]"))
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    BertTokenizer(vocab={token: n for n, token in enumerate(tokens)}).save_pretrained(folder)
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 32}
    BertForMaskedLM(
        BertConfig(vocab_size=len(tokens), num_hidden_layers=3, **shape)
    ).save_pretrained(folder)
    return str(folder)
