"""Seeded random corpora: what is written reads back the same, whichever path reads it."""

import random
from collections import Counter

import pytest

from synesth_corpus.corpus.documents import Document
from synesth_corpus.corpus.languages import CHINESE
from synesth_corpus.corpus.languages.chinese.sentences import sentence_ends
from synesth_corpus.corpus.lexicon import default_lexicon
from synesth_corpus.corpus.packed_tokens import unpack
from synesth_corpus.corpus.readers import readers_for, recognise
from synesth_corpus.corpus.readers.regular_articles import regular_article
from synesth_corpus.corpus.readers.tagged_words import parse_clauses
from tests.support.corpora import WRITERS, documents, matches, save

WORDS = ["甜", "冰冷", "沈", "香", "大", "大學", "聲音", "她", "的", "這麼", "說話", "裏", "１２"]
TAGS = ["VH", "Na", "Nb", "D", "V_2", "neu"]
MARKS = [("。", "PERIODCATEGORY"), ("，", "COMMACATEGORY"), ("！", "EXCLANATIONCATEGORY")]
ODD_WORDS = {
    "xml": ["A&B", "<甜>", "(", "甲(乙)丙", '"', "\\", "𠮷", "\ue000甜甜"],
    "tagged": ["(", ")", "甲(乙)丙", '"', "𠮷"],
    "balanced-text": ["(", "%", "𠮷"],
    "treebank": ["&", '"', "𠮷"],
    "conllu": ["#", "(", "New York", "𠮷"],
    "segmented": ["(", "𠮷"],
    "prose": ["(", "𠮷"],
    "slash-tagged": ["/", "1/2", "[", "<", "𠮷"],
    "slash-segmented": ["(", "𠮷"],
    "vertical": ["<", "#", "𠮷"],
    "word-xml": ["A&B", "<甜>", "New York", "𠮷"],
    "ckip-xml": ["A&B", "<甜>", "(", "𠮷"],
    "table": ['"', ",", "𠮷"],
    "json": ['"', "\\", "{", "𠮷"],
}


def random_texts(rng, words):
    def clause():
        tokens = [(rng.choice(words), rng.choice(TAGS)) for _ in range(rng.randint(3, 9))]
        return [("聲音", "Na"), *tokens, rng.choice(MARKS)]

    return [[clause() for _ in range(rng.randint(3, 12))] for _ in range(rng.randint(1, 4))]


def tokens_of(document):
    sentences = range(len(document.sentences))
    return [
        token
        for n in sentences
        for token in unpack(document.packed_tokens(n).decode(), document.sentences[n])
    ]


def test_every_format_that_keeps_words_apart_has_a_writer():
    documents = {"xlsx", "docx", "html", "markdown", "epub", "pdf", "tei", "wiki", "column"}
    assert readers_for(CHINESE).keys() - WRITERS.keys() == {"subtitles", "concordance", *documents}


@pytest.mark.parametrize("format", WRITERS)
def test_what_is_written_reads_back(tmp_path, format):
    lexicon, checked = default_lexicon(), 0
    certain = lexicon.spellings.headwords.keys() - lexicon.spellings.doubtful
    for seed in range(12):
        rng = random.Random(seed)
        texts = random_texts(rng, WORDS * 3 + (ODD_WORDS[format] if seed % 2 else []))
        text = WRITERS[format](texts)
        assert recognise(text).name == format, seed
        encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "gb18030"])
        path = save(tmp_path / "c", text.replace("\n", rng.choice(["\n", "\r\n", "\r"])), encoding)
        read = documents(path, encoding=encoding)

        written = [token for text in texts for clause in text for token in clause]
        if format.endswith("segmented"):
            written = [(word, None) for word, _ in written]
        if format != "prose":
            assert [token for document in read for token in tokens_of(document)] == written, seed
        if format in (
            "xml",
            "balanced-text",
            "treebank",
            "conllu",
            "vertical",
            "word-xml",
            "ckip-xml",
            "table",
            "json",
        ):
            assert len(read) == len(texts)
        whole = "".join(sentence for document in read for sentence in document.sentences)
        assert whole == "".join(word for word, _ in written)

        found = matches(read, pos="all")
        if format != "prose":
            assert len(found) == sum(word in certain for word, _ in written)
        for match in found:
            assert match.text[match.start : match.end] in lexicon[match.word].spellings
            assert "".join(word for word, _ in unpack(match.tokens, match.text)) == match.text
            checked += 1
    assert checked > 100


def test_ids_do_not_depend_on_format_or_encoding(tmp_path):
    for seed in range(4):
        texts = random_texts(random.Random(seed), WORDS)[:1]
        ids = {
            (format, encoding): [
                match.public_id
                for match in matches(
                    documents(save(tmp_path / "c", write(texts), encoding), encoding=encoding),
                    pos="all",
                )
            ]
            for format, write in WRITERS.items()
            for encoding in ("utf-8", "cp950")
            if format != "prose"  # its words are the segmenter's
        }
        assert all(each == ids["xml", "utf-8"] != [] for each in ids.values())


def test_the_fast_path_gives_what_the_general_one_gives():
    common = ["甜(VH)", "甜美(VH)", "和(Caa)", "干(VH)", "甜點(Na)", "想(VE)[+vrv]", "１(Neu)", "𠮷(Nb)",
              "。(PERIODCATEGORY)", "，(COMMACATEGORY)", "．(PERIODCATEGORY)", "，(PERIODCATEGORY)",
              "」(PARENTHESISCATEGORY)", "！(EXCLANATIONCATEGORY)", "……(PeriodCategory)"]  # fmt: skip
    odd = ["", "甜", "(Na)", "甜()", "OK(FW)", "甜(甜)", "甜(VH)甜(VH)", "甜(VH) 甜(VH)", "甜\xa0甜(VH)",
           "∥(SPCHANGECATEGORY)", "?(QUESTIONCATEGORY)", "甜(VH)\n", "甜(VH)[+x", " ",
           "1甜(Neu)", ".(PERIODCATEGORY)", "a(b(FW)", "[(FW)", "\\(FW)", '"(FW)', "甜[+a](VH)"]  # fmt: skip
    fast = 0
    for seed in range(2500):
        rng = random.Random(seed)
        pieces = common * 8 + (odd if seed % 2 else [])
        clauses = ["　".join(rng.choices(pieces, k=rng.randint(1, 4))) for _ in range(6)]
        if not (regular := regular_article(clauses, {})):
            continue
        fast += 1
        faults = Counter()
        tokens, ends = parse_clauses(clauses, faults)
        general = Document(tokens, sentence_ends(tokens, ends))
        assert (regular.sentences, regular.size, regular.faults) == (
            general.sentences,
            general.size,
            faults,
        )
        assert tokens_of(regular) == tokens
        assert matches([regular]) == matches([general]), clauses
    assert fast > 1000
