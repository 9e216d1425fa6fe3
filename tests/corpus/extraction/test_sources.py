"""Folders and archives: every file is read, passed over or named as failed."""

import gzip
import zipfile
from contextlib import ExitStack
from pathlib import PurePath

import pytest

from synesth_corpus.corpus.extraction.survey import survey
from synesth_corpus.files import limits
from synesth_corpus.files.errors import SynesthError
from tests.support.corpora import COLD, SWEET, article, documents, matches, save, xml

CORPUS = xml(article(SWEET, COLD))


def sorted_out(path, **options):
    with ExitStack() as stack:
        found = survey([path], stack, **options)
    return (
        [PurePath(file.source.name).name for file in found.files],
        [PurePath(unread.file).name for unread in found.passed_over],
        [PurePath(unread.file).name for unread in found.failed],
    )


def test_archives_give_what_the_file_gives(tmp_path):
    expected = matches(documents(save(tmp_path / "plain" / "深" / "c.xml", CORPUS)))
    (tmp_path / "c.gz").write_bytes(gzip.compress(CORPUS.encode()))
    with zipfile.ZipFile(tmp_path / "c.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(tmp_path / "c.gz", "inner/c.xml.gz")
        archive.writestr("__MACOSX/inner/._c.xml", b"\0\5\26\7")
    assert len(expected) == 2
    for name in ("plain", "c.gz", "c.zip"):
        assert matches(documents(tmp_path / name)) == expected


def test_untagged_files_beside_tagged_ones_are_passed_over(tmp_path):
    save(tmp_path / "parsed", CORPUS)
    save(tmp_path / "raw", "聲音 很 甜 。\n風 很 冷 。\n")
    save(tmp_path / "README", "About this corpus.")
    save(tmp_path / ".DS_Store", "\0\0\0")
    (tmp_path / "scan.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) + bytes(99))
    assert sorted_out(tmp_path) == (["parsed"], ["scan.png", "README", "raw"], [])
    assert sorted_out(tmp_path, format="Segmented")[0] == ["raw"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no Chinese corpus"),
        (b"Nothing but English.", "it is in English"),
        (b"PK\x03\x04 cut short", "cannot be read"),
        (gzip.compress(CORPUS.encode())[:-12], "cannot be read"),
        (b"Rar!\x1a\x07\x00", "Unpack it"),
        (bytes(range(256)) * 4 + bytes(500), "not text"),
    ],
    ids=["empty", "English", "cut zip", "cut gzip", "rar", "binary"],
)
def test_what_is_no_corpus_is_named(tmp_path, data, message):
    (tmp_path / "c").write_bytes(data)
    with pytest.raises(SynesthError, match=message):
        documents(tmp_path / "c")


@pytest.mark.parametrize("kind", ["zip", "gzip"])
def test_the_unpacked_size_is_limited(tmp_path, monkeypatch, kind):
    monkeypatch.setattr(limits, "ALWAYS_UNPACKED", 10_000)
    data, path = xml(article(SWEET) * 5000).encode(), tmp_path / "c"
    if kind == "gzip":
        path.write_bytes(gzip.compress(data))
    else:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("c.xml", data)
    with pytest.raises(SynesthError, match="unpacks to over 200 times"):
        documents(path)


@pytest.mark.parametrize("packed", [bytes, gzip.compress], ids=["plain", "gzipped"])
def test_the_unpacking_limit_holds_for_all_members_together(tmp_path, monkeypatch, packed):
    data = xml(article(SWEET) * 100).encode()
    monkeypatch.setattr(limits, "MAX_EXPANSION", 2)
    monkeypatch.setattr(limits, "ALWAYS_UNPACKED", 3 * len(data))
    for members in (3, 4):
        with zipfile.ZipFile(tmp_path / f"{members}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for number in range(members):
                archive.writestr(f"{number}.xml", packed(data))
    assert len(documents(tmp_path / "3.zip")) == 300
    with pytest.raises(SynesthError, match="unpacks to over"):
        documents(tmp_path / "4.zip")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"format": "rtf"}, "'rtf' is not a format"),
        ({"encoding": "base64"}, "'base64' is not an encoding"),
        ({"encoding": "cp950"}, "encoding"),
        ({"encoding": "utf-16"}, "encoding"),
        ({"format": "treebank"}, "line 1 is not a whole Treebank line"),
    ],
)
def test_a_wrong_override_is_named(tmp_path, options, message):
    with pytest.raises(SynesthError, match=message):
        documents(save(tmp_path / "c.xml", CORPUS), **options)
