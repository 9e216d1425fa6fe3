"""Projects in English and Italian, and what they refuse."""

import json

import docx
import pytest

from synesth_corpus import workflows
from synesth_corpus.workflows import Project, SynesthError
from synesth_corpus.workflows.project import has_database, language_of
from tests.support import record, run
from tests.support.corpora import save

TEXTS = {
    "zh": "她的聲音很甜，窗外的風很冷。",
    "en": "Her voice was sweet. The tea was warmer than Mr. Brown liked. Sweet and velvety tones "
    "filled the gray room, and the sweetness of their soft voices stayed with him.",
    "it": "La sua voce era dolce. Il tè era ancora caldo quando entrò nella stanza. Le parole dolci "
    "della madre lo calmarono. Aveva le mani calde e una voce calda.",
    "ja": "彼女の声はとても甘くて、いつまでも聞いていたいと思いました。",
}
ITALIAN_WORDS = "word\tdominant\ndolce\ttaste\ncaldo\ttouch\nfreddo\ttouch\nruvido\ttouch\n"
LABELS = {
    "en": "Her voice was sweet.,sweet,hearing\nThe tea was warmer than Mr. Brown liked.,warm,touch\n"
    '"Sweet and velvety tones filled the gray room, and the sweetness of their soft voices '
    'stayed with him.",soft,hearing\n',
    "it": "La sua voce era dolce.,dolce,hearing\nIl tè era ancora caldo quando entrò nella stanza.,caldo,touch\n"
    "Le parole dolci della madre lo calmarono.,dolce,hearing\n"
    "Aveva le mani 【calde】 e una voce calda.,,touch\nAveva le mani calde e una voce 【calda】.,,vision\n",
}


def begin(tmp_path, code, extracted=True, labelled=False):
    project = Project(tmp_path / code)
    workflows.init(project, code)
    if code == "it":
        workflows.load_lexicon(project, save(tmp_path / "words.tsv", ITALIAN_WORDS))
    if extracted:
        workflows.extract(project, save(tmp_path / f"{code}.txt", TEXTS[code]))
    if labelled:
        table = save(tmp_path / f"{code}.csv", f"sentence,word,answer\n{LABELS[code]}")
        assert workflows.import_records(project, table).new_occurrences == 0
    return project


def as_conllu(text):
    words = text.replace(".", " .").replace(",", " ,").split()
    return "\n".join(f"{n}\t{w}\t_\tNOUN\t_\t_\t0\troot\t_\t_" for n, w in enumerate(words, 1))


@pytest.mark.parametrize(
    ("ours", "theirs", "message"),
    [
        ("zh", "en", "in English.*init --language en"),
        ("en", "zh", "in Chinese.*init --language zh"),
        ("en", "it", "in Italian.*init --language it"),
        ("it", "en", "in English.*init --language en"),
        ("en", "ja", "Japanese is written without spaces"),
    ],
)
def test_text_in_another_language_is_refused_by_name(tmp_path, ours, theirs, message):
    project, text = begin(tmp_path, ours, extracted=False), TEXTS[theirs]
    word = docx.Document()
    word.add_paragraph(text)
    word.save(tmp_path / "a.docx")
    legacy = {"zh": "cp950", "ja": "utf-16"}.get(theirs, "cp1252")
    for path in (
        save(tmp_path / "a.txt", text),
        save(tmp_path / "legacy.txt", text, legacy),
        save(tmp_path / "a.conllu", as_conllu(text)),
        save(tmp_path / "a.html", f"<html><body><p>{text}</p></body></html>"),
        tmp_path / "a.docx",
    ):
        with pytest.raises(SynesthError, match=message):
            workflows.extract(project, path)
    assert len(workflows.concordance(project)) == 0


@pytest.mark.parametrize(("ours", "theirs"), [("zh", "en"), ("en", "it"), ("it", "en")])
def test_so_are_imports_and_lexicons(tmp_path, ours, theirs):
    project, other = begin(tmp_path, ours), begin(tmp_path, theirs, labelled=True)
    workflows.export(other, tmp_path / "export", everything=True)
    workflows.export_lexicon(other, tmp_path / "lexicon.csv")
    for path in ("export", "export/all.jsonl", f"{theirs}.csv"):
        with pytest.raises(SynesthError, match=f"init --language {theirs}"):
            workflows.import_records(project, tmp_path / path)
    with pytest.raises(SynesthError, match=f"init --language {theirs}"):
        workflows.load_lexicon(project, tmp_path / "lexicon.csv")


def test_extract_asks_for_a_lexicon_where_none_is_bundled(project, tmp_path):
    workflows.init(project, "it")
    with pytest.raises(SynesthError, match=r"no lexicon of Italian.*lexicon load"):
        workflows.extract(project, save(tmp_path / "a.txt", TEXTS["it"]))


def test_an_italian_project_reaches_rates(tmp_path):
    overall = workflows.rates(begin(tmp_path, "it", labelled=True)).overall
    assert (overall.occurrences, overall.synesthetic.value, overall.exact) == (5, 3, True)


def test_english_is_searched_in_any_case_and_spelling(tmp_path):
    project = begin(tmp_path, "en")

    def found(*words, **filters):
        return [r.occurrence.spelling for r in workflows.concordance(project, words, **filters)]

    assert found("SWEET") == ["sweet", "Sweet"]
    assert found("grey") == found("gray") == ["gray"]
    assert found(near="Voice") == found(described="VOICE") == ["sweet", "soft"]
    assert found(sort="left") == ["Sweet", "gray", "soft", "warmer", "sweet"]
    [row] = workflows.frequencies(project, "sweet")
    assert (row.occurrences, row.tokens) == (2, 35)
    first, second = (r.occurrence for r in workflows.concordance(project, limit=2))
    assert TEXTS["en"].startswith(first.text + first.after)
    assert TEXTS["en"].startswith(second.before + second.text + second.after)


def test_the_english_lexicon_is_reviewed_and_extended(tmp_path):
    project = begin(tmp_path, "en")
    [word] = workflows.suggest_words(project, tmp_path / "new.csv").words
    assert (word.word, word.modality, word.occurrences) == ("velvety", "taste", 1)
    table = "word,modality,exclude\nVelvety,touch,\n"
    workflows.write_review_sheet(project, tmp_path / "review.csv")
    assert not workflows.check_lexicon(project, tmp_path / "review.csv").remodelled
    change = workflows.load_lexicon(project, save(tmp_path / "w.csv", table), merge=True)
    assert (change.added, change.needs_extract) == (["velvety"], True)
    assert workflows.extract(project, tmp_path / "en.txt").new == 1
    assert workflows.check_lexicon(project, "lynott").remodelled["icy"] == "vision"
    with pytest.raises(SynesthError, match="Give default, lynott, or a file"):
        workflows.check_lexicon(project, "chen")


def test_an_excluded_phrase_is_of_whole_words(project, tmp_path):
    workflows.init(project, "en")
    words = save(tmp_path / "w.csv", "word,modality,exclude\nred,vision,red tape\n")
    workflows.load_lexicon(project, words)
    text = save(tmp_path / "a.txt", "Red tape held him up. He lit a red taper.")
    read = workflows.extract(project, text)
    assert (read.excluded, read.occurrences) == ({"red tape": 1}, 1)


@pytest.mark.parametrize("code", ["en", "it"])
def test_an_export_carries_its_language(tmp_path, code):
    project, folder = begin(tmp_path, code, labelled=True), tmp_path / "export"
    workflows.export(project, folder, everything=True)
    assert json.loads((folder / "manifest.json").read_bytes())["language"] == code
    tagged = (
        "sweet\tB-taste-hearing\n.\tO\n\n" if code == "en" else "era\tO\ndolce\tB-taste-hearing\n"
    )
    assert tagged in (folder / "all.bio").read_text(encoding="utf-8")
    nowhere, found = Project(tmp_path / "nowhere"), workflows.transfers(project)
    for path in (folder, folder / "all.jsonl", project.folder):
        assert workflows.transfers(nowhere, path) == found
    assert not has_database(nowhere)
    workflows.import_records(nowhere, folder)
    assert language_of(nowhere).code == code
    assert workflows.transfers(nowhere).counts == found.counts


def test_a_concordance_sheet_keeps_its_spaces_in_another_project(tmp_path):
    workflows.concordance(begin(tmp_path, "en", labelled=True), "warm").save(
        sheet := tmp_path / "c.csv"
    )
    save(sheet, sheet.read_text(encoding="utf-8-sig").replace("(touch)", "()"))
    workflows.init(other := Project(tmp_path / "other"), "en")
    workflows.import_records(other, sheet)
    [found] = workflows.concordance(other)
    assert found.occurrence.marked == "The tea was 【warmer】 than Mr. Brown liked."


def test_transfers_of_two_languages_stand_side_by_side(project, tmp_path):
    english, italian = (begin(tmp_path, code, labelled=True) for code in ("en", "it"))
    workflows.export(italian, tmp_path / "export", everything=True)
    paths = [english.folder, tmp_path / "export"]
    found = workflows.compare_transfers(project, paths)
    assert [(s.name, s.language) for s in found.studies] == [("en", "en"), ("export", "it")]
    assert found.studies[0].transfers == workflows.transfers(english)
    # Every transfer here runs upwards: 2 of 2 against 3 of 3, which shows no difference.
    gap = found.differences[0].share
    assert gap.low < gap.value == 0 < gap.high
    fewer = workflows.compare_transfers(project, paths, without="dolce")
    assert [s.transfers.counts["tokens"]["taste"]["hearing"] for s in fewer.studies] == [1, 0]
    assert "export: share" in run("transfers", *paths).stdout
    with pytest.raises(SynesthError, match="different projects"):
        workflows.compare_transfers(project, [english.folder, english.folder])


def test_a_record_may_give_its_own_lemma_and_tokens_without_spaces(tmp_path):
    project = begin(tmp_path, "it", extracted=False)
    tokens = [["Che", None], ["voce", None], ["caldissima", "ADJ"], ["!", None]]
    given = record("Che voce 【caldissima】!", word="caldo", tokens=tokens)
    workflows.import_records(project, save(tmp_path / "a.jsonl", json.dumps(given)))
    [found] = workflows.concordance(project, "calde", near="Voce")
    assert (found.occurrence.word, found.occurrence.pos) == ("caldo", "ADJ")
    with pytest.raises(SynesthError, match="the span holds 'caldissim'"):
        workflows.import_records(
            project, save(tmp_path / "b.jsonl", json.dumps(given | {"end": 18}))
        )


def test_status_asks_for_a_lexicon_before_any_text(tmp_path):
    workflows.init(project := Project(tmp_path / "it"), "it")
    assert "lexicon load" in workflows.status(project).next
    begin(tmp_path, "it", extracted=False)
    assert workflows.status(project).next.startswith("Read a corpus")


def test_detect_tells_an_english_sentence_from_a_mistyped_path(tmp_path):
    folder = begin(tmp_path, "en", extracted=False).folder
    for text in ("She answered in a cold voice.", "a cold voice"):
        assert "【cold】 voice" in run("detect", text, "--project", folder).output
    for path in ("novel", "my novel.txt", "../my texts/novel"):
        assert "Cannot read" in run("detect", path, "--project", folder).stderr


def test_chinese_is_imported_with_a_borrowed_letter_or_another_tools_language_key(tmp_path):
    table = save(tmp_path / "a.csv", "sentence,word,answer\n甜の聲,甜,hearing\n")
    line = {"text": "她用冰冷的聲音回答。", "start": 2, "end": 4, "language": "en"}
    for path in (table, save(tmp_path / "b.jsonl", json.dumps(line))):
        project = Project(tmp_path / path.stem)
        assert workflows.import_records(project, path).occurrences == 1
        assert language_of(project).code == "zh"
