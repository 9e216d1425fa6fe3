from types import SimpleNamespace

from synesth_corpus.corpus.scheme import Answer, Modality, Usage
from synesth_corpus.findings.transfers.weighted import weigh_records


def transfer(word, answer, weight):
    return SimpleNamespace(
        answer=answer,
        usage=Usage.SYNESTHETIC,
        sampling=SimpleNamespace(weight=weight),
        occurrence=SimpleNamespace(word=word, original=Modality.TOUCH),
    )


def test_a_cell_of_an_export_is_never_put_below_its_known_uses():
    heard = [transfer("冷", Answer.HEARING, 0), transfer("軟", Answer.HEARING, 1.5)]
    seen = [transfer("冷", Answer.VISION, 0), transfer("暖", Answer.VISION, 8)]
    found = {(use[0], use[3]): part for use, part in weigh_records(heard + seen).tokens.items()}
    assert found == {("冷", "hearing"): 1, ("軟", "hearing"): 1, ("暖", "vision"): 8}
