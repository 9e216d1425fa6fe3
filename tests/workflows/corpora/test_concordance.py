import csv
import json

import openpyxl
import pytest
from rich.cells import cell_len

from synesth_corpus import workflows
from synesth_corpus.workflows import Project, SynesthError
from tests.support import record, run, write_records
from tests.support.corpora import COLD, STOP, SWEET, article, save, xml

SWEET_VOICE, COLD_WIND, SMELL = "聲音很【甜】。", "窗外的風很【冷】。", "=1+1花【香】撲鼻。"
SWEET_FRUIT, COLD_EYES = "聲音之外的那些水果都【甜】得很。", "眼神好【冷】啊。"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """16 tokens of essay and 15 of news, and one imported sentence."""
    folder = tmp_path_factory.mktemp("searching")
    project = Project(folder)
    text = xml(
        article(
            SWEET, COLD, f"=1+1(FW) 花(Na) 香(Na) 撲鼻(VH) {STOP}", header="<genre>散文</genre>"
        ),
        article(
            f"聲音(Na) 之外(Ng) 的(DE) 那些(Neqa) 水(Na) 果(Na) 都(D) 甜(VH) 得(DE) 很(Dfa) {STOP}",
            f"他(Nh) 走(VA) 了(T) {STOP}",
            header="<genre>報導</genre>",
        ),
    )
    workflows.extract(project, save(folder / "c.xml", text))
    records = [
        record(SWEET_VOICE, votes={"a": "hearing", "b": "hearing"}),
        record(COLD_EYES, votes={"a": "vision", "b": "vision"}),
    ]
    workflows.import_records(project, write_records(folder / "r.jsonl", records))
    return project


def marked(project, *words, **options):
    return [each.occurrence.marked for each in workflows.concordance(project, words, **options)]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", [SWEET_VOICE, COLD_WIND, SMELL, SWEET_FRUIT, COLD_EYES]),
        ("甜 香", [SWEET_VOICE, SMELL, SWEET_FRUIT]),
        ("--modality 触觉", [COLD_WIND, COLD_EYES]),
        ("甜 --modality touch", []),
        ("--pos na", [SMELL]),
        ("--genre 報導", [SWEET_FRUIT]),
        ("--usage Synesthetic", [SWEET_VOICE, COLD_EYES]),
        ("冷 --usage undecided", [COLD_WIND]),
        ("--near 聲音", [SWEET_VOICE]),
        ("--near 眼神", [COLD_EYES]),
        ("--near 聲", []),
        ("--near %", []),
        ("--sort left", [COLD_EYES, SWEET_VOICE, COLD_WIND, SMELL, SWEET_FRUIT]),
        ("--sort right --limit 4", [SWEET_VOICE, COLD_WIND, COLD_EYES, SWEET_FRUIT]),
    ],
)
def test_filters_and_order(corpus, options, expected):
    result = run("concordance", *options.split(), "--json", "--project", corpus.folder)
    found = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 0
    assert [{key: each[key] for key in ("text", "start", "end")} for each in found] == [
        record(sentence) for sentence in expected
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"words": ["桌子"]}, "桌子 is not in the lexicon"),
        ({"genres": ["小說"]}, "No document has the genre '小說'"),
        ({"usages": ["odd"]}, "'odd' is not a usage"),
        ({"pos": ["ZZ"]}, "'ZZ' is not a POS tag"),
        ({"sample": -1}, "sample"),
        ({"limit": -1}, "limit"),
    ],
)
def test_a_mistaken_filter_is_not_an_empty_result(corpus, options, message):
    with pytest.raises(SynesthError, match=message):
        workflows.concordance(corpus, **options)


def test_a_sample_depends_on_its_seed(corpus):
    draws = [tuple(marked(corpus, sample=2, seed=seed)) for seed in (0, 0, 1, 2, 3)]
    assert draws[0] == draws[1]
    assert len(set(draws)) > 1
    assert set(map(len, draws)) == {2}


def test_keywords_line_up_among_narrow_and_wide_characters(corpus):
    lines = run("concordance", "--project", corpus.folder).stdout.splitlines()
    assert len(lines) == 5
    assert len({cell_len(line[: line.index("【")]) for line in lines}) == 1
    assert lines[0].endswith("taste → hearing")


def test_spreadsheets_keep_text_as_text(corpus, tmp_path):
    for name in ("c.csv", "c.xlsx"):
        assert (
            run("concordance", "香", "-o", tmp_path / name, "--project", corpus.folder).exit_code
            == 0
        )
    data = (tmp_path / "c.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfleft,spelling,right,")
    assert list(csv.reader(data.decode().splitlines()))[1][:3] == ["'=1+1花", "香", "撲鼻。"]
    cell = openpyxl.load_workbook(tmp_path / "c.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1花", "s")
    for path, message in (("c.doc", "End the name in"), ("absent/c.xlsx", "Cannot write")):
        with pytest.raises(SynesthError, match=message):
            workflows.concordance(corpus).save(tmp_path / path)


def test_frequencies_count_extracted_text_only(corpus):
    def rows(*words, **options):
        found = workflows.frequencies(corpus, words, **options)
        assert all(row.per_million == 1e6 * row.occurrences / row.tokens for row in found)
        return [(row.name, row.occurrences, row.tokens) for row in found]

    assert rows("甜", "冷", "熱") == [("甜", 2, 31), ("冷", 1, 31), ("熱", 0, 31)]
    assert rows(by="genre") == [("散文", 3, 16), ("報導", 1, 15)]
    assert rows(by="modality", genres=["報導"])[:2] == [("taste", 1, 15), ("hearing", 0, 15)]
    assert "64,516.1" in run("frequency", "甜", "--project", corpus.folder).stdout


@pytest.mark.parametrize("more", [[], ["--by", "usage"]], ids=["counted", "one by one"])
def test_several_keys_give_a_row_of_each_combination(corpus, more):
    options = ["--by", "genre", "--by", "modality", *more, "--project", corpus.folder]
    rows = json.loads(run("frequency", *options, "--json").stdout)["frequencies"]
    assert {
        (row["keys"]["genre"], row["keys"]["modality"]): (row["occurrences"], row["tokens"])
        for row in rows
        if row["occurrences"]
    } == {
        ("散文", "taste"): (1, 16),
        ("散文", "touch"): (1, 16),
        ("散文", "smell"): (1, 16),
        ("報導", "taste"): (1, 15),
    }
    assert run("frequency", *options).stdout.split()[:2] == ["Genre", "Modality"]


def test_a_word_outside_the_lexicon_points_to_near(corpus):
    with pytest.raises(SynesthError, match="concordance --near 聲音"):
        workflows.concordance(corpus, ["聲音"])


def test_an_occurrence_never_asked_has_no_selection(corpus):
    lines = run("concordance", "甜", "--json", "--project", corpus.folder).stdout.splitlines()
    assert [json.loads(line)["selection"] for line in lines] == ["imported", None]
