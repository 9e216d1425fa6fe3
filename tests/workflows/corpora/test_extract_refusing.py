"""A file that was misread is not stored, and the option that its message gives reads it."""

import gzip
import json
import re
import shlex

import pytest

from synesth_corpus import workflows
from synesth_corpus.corpus.extraction import scanning
from tests.support import run, run_json
from tests.support.corpora import save, save_pdf

A, B = "她說話的聲音很甜。", "今天窗外的風很冷。"
NOVEL = f"{A}我們坐在院子裡，一直聊到半夜才各自回去休息。\n" * 20


def found(project):
    return [each.occurrence.text for each in workflows.concordance(project)]


@pytest.mark.parametrize(
    ("name", "text", "options", "cause"),
    [
        ("a.txt", "聲音(Na)很(Dfa)甜(VH)。(PERIODCATEGORY)", ["--format", "prose"], "full of markup"),
        ("a.txt", "聲音/n 很/d 甜/a 。/w", ["--format", "segmented"], "full of markup"),
        ("a.txt", "聲音很**甜**。", [], "full of markup"),
        ("a.txt", "聲音\n很\n甜\n。\n\n" + "我們\n回家\n\n" * 5, ["--format", "prose"], "single word"),
        ("a.json", "聲音很甜。", [], "not JSON"),
        ("a.srt", "聲音很甜。", [], "no subtitles"),
        ("a.xml", "<?xml version='1.0'?><news><body>聲音很甜。</body></news>", [], "unknown kind"),
        ("a.csv", "id,my answer,b\n1,聲音很甜。,我們回家\n", [], "which column"),
    ],
)  # fmt: skip
def test_the_proposed_option_works_when_copied(project, tmp_path, name, text, options, cause):
    command = "extract", save(tmp_path / name, text), "--project", project.folder
    result = run(*command, *options, "--json")
    [failed] = json.loads(result.stdout)["failed"]
    assert (result.exit_code, cause in failed["reason"], project.folder.exists()) == (
        1,
        True,
        False,
    )
    run_json(*command, *shlex.split(re.search(r"--[\w-]+ ('.*?'|[\w-]+)", failed["reason"])[0]))
    assert found(project) == ["聲音很甜。"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "靜夜思,李白\n" + "她說話的聲音很甜,大家都愛聽。\n" * 3),
        ("a.txt", f"阿明\t{A}\n阿明\t{A}\n（兩人下）\n阿明\t{A}\n"),
        ("a.csv", "她說話的聲音很甜,大家都愛聽\n" * 3),
    ],
)
def test_what_may_be_a_table_or_prose_is_offered_as_both(project, tmp_path, name, text):
    path = save(tmp_path / name, text)
    with pytest.raises(workflows.NothingReadError, match=r"give --format prose\.$"):
        workflows.extract(project, path)
    assert workflows.extract(project, path, format="prose").occurrences == 3


@pytest.mark.parametrize(
    "text",
    [
        f"聊天記錄\n儲存日期\n\n五月一日\n10:01\t阿明\t{A}\n10:02\t阿明\t{B}\n",
        f'// saved in May\n{{"text": "{A}"}}',
    ],
)
def test_no_format_is_proposed_that_would_only_hide_the_markup(project, tmp_path, text):
    with pytest.raises(workflows.NothingReadError, match="full of markup") as refusal:
        workflows.extract(project, save(tmp_path / "a.txt", text))
    assert "--format html" not in str(refusal.value)


@pytest.mark.parametrize("name", ["a.vrt", "a.txt"])
def test_a_word_on_each_line_with_a_slash_is_refused(project, tmp_path, name):
    path = save(tmp_path / name, "聲音/n\n很/d\n甜/a\n。/w\n" * 4)
    with pytest.raises(workflows.NothingReadError, match=r"full of markup|single word"):
        workflows.extract(project, path)


def test_the_wrong_encoding_is_refused_with_the_right_one(project, tmp_path):
    path = save(tmp_path / "a.txt", "窗外传来一阵清脆的笑声，我们都很高兴。\n" * 3, "gb18030")
    with pytest.raises(workflows.NothingReadError, match=r"garbled.*--encoding gb18030\.$"):
        workflows.extract(project, path, encoding="cp950")


@pytest.mark.parametrize("in_batches", [False, True])
def test_the_other_files_are_stored_and_force_stores_all(
    project, tmp_path, monkeypatch, in_batches
):
    if in_batches:
        monkeypatch.setattr(scanning, "_WHOLE_FILE_BYTES", 0)
        monkeypatch.setattr(scanning, "_BATCH_CHARACTERS", 1)
    save(tmp_path / "in" / "a.txt", "她的[[歌聲|聲音]]很甜{{來源}}。")
    save(tmp_path / "in" / "b.txt", B)
    [failed] = workflows.extract(project, tmp_path / "in").failed
    assert (failed.reason.endswith("add --force."), found(project)) == (True, [B])
    assert workflows.extract(project, tmp_path / "in", force=True).new == 1


@pytest.mark.parametrize(
    ("encoding", "damage"), [("utf-8", b"\xe7\x94"), ("gb18030", b"\xff"), ("cp950", b"\xff")]
)
@pytest.mark.parametrize(("before", "after"), [(0, 1), (1, 0), (1, 1), (60, 1)])
def test_one_bad_character_does_not_refuse_a_novel(
    project, tmp_path, encoding, damage, before, after
):
    advert = "歡迎下載".encode(encoding) + damage + b"\n"
    (tmp_path / "a.txt").write_bytes(
        (NOVEL * before).encode(encoding) + advert + (NOVEL * after).encode(encoding)
    )
    result = run("extract", tmp_path / "a.txt", "--project", project.folder)
    assert "could not be decoded (shown as \ufffd): 1" in result.stdout
    assert found(project) == [A] * 20 * (before + after)


def test_big5_with_user_defined_characters_throughout_is_big5(project, tmp_path):
    (tmp_path / "a.txt").write_bytes(NOVEL.replace("我們", "我哋").encode("big5hkscs"))
    [file] = workflows.extract(project, tmp_path / "a.txt").files
    assert (file.encoding, found(project)) == ("cp950", [A] * 20)


def test_padding_between_joined_files_does_no_harm(project, tmp_path):
    (tmp_path / "a.txt").write_bytes((A + "\0" * 500 + "\n" + B).encode("gb18030"))
    workflows.extract(project, tmp_path / "a.txt")
    assert found(project) == [A, B]


def test_a_file_that_changes_its_encoding_is_refused(project, tmp_path):
    (tmp_path / "a.txt").write_bytes((NOVEL * 30).encode() + (NOVEL * 5).encode("cp950"))
    with pytest.raises(workflows.NothingReadError, match="garbled"):
        workflows.extract(project, tmp_path / "a.txt")


def test_files_in_other_languages_are_passed_over_in_a_folder(project, tmp_path):
    save(tmp_path / "in" / "a.txt", A)
    japanese = save(tmp_path / "in" / "b.srt", "1\n00:00:01,000 --> 00:00:02,000\n白い花が咲いた\n")
    save_pdf(tmp_path / "in" / "c.pdf", ["A paper in English."])
    save(tmp_path / "in" / "d.js", f"// {B}")
    result = workflows.extract(project, tmp_path / "in")
    assert (found(project), len(result.passed_over), result.failed) == ([A], 3, [])
    with pytest.raises(workflows.NothingReadError, match="no Chinese text"):
        workflows.extract(project, japanese, force=True)


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (rb"{\rtf1\ansi \'cc\'f0}", "an RTF file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Office file"),
        ("<ANNOTATION_DOCUMENT><V>很甜</V></ANNOTATION_DOCUMENT>".encode(), "an ELAN file"),
        ("( (IP (NP (NN 茶)) (VP (VA 甜))))".encode(), "Penn's brackets"),
        ("% 很苦\n\\section{甜}\n茶很甜。".encode(), "LaTeX"),
    ],
)
def test_a_format_with_no_reader_is_named(project, tmp_path, data, kind):
    (tmp_path / "a").write_bytes(data)
    with pytest.raises(workflows.NothingReadError, match=kind):
        workflows.extract(project, tmp_path / "a")


def test_a_gzip_that_unpacks_to_too_much_is_refused_before_any_search(
    project, tmp_path, monkeypatch
):
    monkeypatch.setattr(scanning, "_jobs", None)
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(NOVEL.encode() * 1000) * 30)
    with pytest.raises(workflows.NothingReadError, match="unpacks to over 200 times"):
        workflows.extract(project, tmp_path / "a.txt.gz")
