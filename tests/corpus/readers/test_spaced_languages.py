"""English and Italian give the same properly spaced sentences in every format."""

import json
import textwrap

import docx
import pytest

from synesth_corpus import workflows
from synesth_corpus.corpus.languages import ENGLISH, language_named
from synesth_corpus.corpus.lexicon import Entry, Lexicon, default_lexicon
from synesth_corpus.corpus.occurrences import mark
from synesth_corpus.files.sheets import write_sheet
from tests.support.corpora import documents, matches, save, save_epub, save_pdf

LEXICON = default_lexicon(ENGLISH)
FIRST, SECOND = "Sweet voices are warmer, aren't they?", 'Mr. Brown wore a "loud" tie (again).'
TEXT = f"{FIRST} {SECOND}"
FOUND = [
    "【Sweet】 voices are warmer, aren't they?",
    "Sweet voices are 【warmer】, aren't they?",
    'Mr. Brown wore a "【loud】" tie (again).',
]
# Each word with its Penn tag, universal tag and lemma. A + says that no space follows.
WORDS = [
    [word.split("|") for word in sentence.split()]
    for sentence in (
        "Sweet|JJ|ADJ|sweet| voices|NNS|NOUN|voice| are|VBP|AUX|be| warmer|JJR|ADJ|warm|+ ,|,|PUNCT|,| "
        "are|VBP|AUX|be|+ n't|RB|PART|not| they|PRP|PRON|they|+ ?|.|PUNCT|?|",
        'Mr.|NNP|PROPN|Mr.| Brown|NNP|PROPN|Brown| wore|VBD|VERB|wear| a|DT|DET|a| "|``|PUNCT|"|+ '
        "loud|JJ|ADJ|loud|+ \"|''|PUNCT|\"| tie|NN|NOUN|tie| (|-LRB-|PUNCT|(|+ again|RB|ADV|again|+ "
        ")|-RRB-|PUNCT|)|+ .|.|PUNCT|.|",
    )
]


def each_word(write, around="{}\n"):
    return "".join(
        around.format("".join(write(n, *word) for n, word in enumerate(words, 1)))
        for words in WORDS
    )


TEXTS = {
    "a.txt": TEXT,
    "wrapped.txt": textwrap.fill(TEXT, 28),
    "a.md": f"# [Notes](http://example.org)\n\n{TEXT.replace('voices', '**voices**')}",
    "a.html": f"<html><body><p>{TEXT.replace(' are ', ' <i>are</i>{}').format(chr(10))}</p></body></html>",
    "a.csv": 'id,user,text\n1,ann_2,"{}"\n'.format(TEXT.replace('"', '""')),
    "a.jsonl": json.dumps({"url": "http://example.org/a/b/c/d/e/f", "body": TEXT}),
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\nSweet voices\nare warmer,\n\n"
    "2\n00:00:02,100 --> 00:00:03,000\n<i>aren't they?</i>\n\n"
    f"3\n00:00:04,000 --> 00:00:05,000\n{SECOND}\n",
    "a.tei": f"<TEI><teiHeader><title>Dark</title></teiHeader><text><p>{FIRST}\n{SECOND}</p></text></TEI>",
    "a.conllu": each_word(
        lambda n, w, penn, upos, lemma, joins: (
            f"{n}\t{w}\t{lemma}\t{upos}\t{penn}\t_\t0\tdep\t_\t{'SpaceAfter=No' if joins else '_'}\n"
        )
    ),
    "glued.vrt": each_word(
        lambda _, w, penn, __, lemma, joins: f"{w}\t{lemma}-x\t{penn}\n" + "<g/>\n" * bool(joins),
        "<s>\n{}</s>\n",
    ),
    "vertical.txt": each_word(lambda _, w, penn, __, lemma, ___: f"{w}\t{penn}\t{lemma}\n"),
    "untagged.vrt": each_word(lambda _, w, *__: f"{w}\n"),
    "slashes.txt": each_word(lambda _, w, penn, *__: f"{w}/{penn} "),
    "underscores.txt": each_word(lambda _, w, __, upos, *___: f"{w}_{upos} ", "{}"),
    "words.xml": "<text>{}</text>".format(
        each_word(
            lambda _, w, __, upos, lemma, ___: f"<w pos='{upos}' lemma='{lemma}'>{w}</w>\n",
            "<s>{}</s>",
        )
    ),
}


def found_in(path, lexicon=LEXICON):
    return matches(documents(path, lexicon=lexicon), lexicon)


def marked(path, lexicon=LEXICON):
    return [mark(m.text, m.start, m.end) for m in found_in(path, lexicon)]


def words_in(tmp_path, text, lexicon=LEXICON):
    return " ".join(m.word for m in found_in(save(tmp_path / "a.txt", text), lexicon))


@pytest.mark.parametrize("name", TEXTS)
def test_every_format_gives_the_same_sentences(tmp_path, name):
    path = save(tmp_path / name, TEXTS[name])
    assert marked(path) == FOUND
    assert [(m.word, m.pos) for m in found_in(path)] == [
        (w, "ADJ") for w in ("sweet", "warm", "loud")
    ]


def test_so_do_the_binary_formats(tmp_path):
    word = docx.Document()
    word.add_paragraph("A Story")
    word.add_paragraph(TEXT)
    word.save(tmp_path / "a.docx")
    write_sheet(tmp_path / "a.xlsx", ["id", "review"], [[1, TEXT]])
    save_pdf(tmp_path / "a.pdf", textwrap.wrap(TEXT, 28))
    save_epub(tmp_path / "a.epub", f"<html><body><p>{TEXT}</p></body></html>")
    for ending in ("docx", "xlsx", "pdf", "epub"):
        assert marked(tmp_path / f"a.{ending}") == FOUND, ending


def test_one_text_has_the_same_ids_and_uses_however_it_is_given(tmp_path):
    names = ("a.txt", "wrapped.txt", "a.conllu", "slashes.txt", "a.srt")
    found = [found_in(save(tmp_path / name, TEXTS[name])) for name in names]
    assert len({tuple((m.public_id, m.use_id) for m in each) for each in found}) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_curly_quotes_survive_any_encoding(tmp_path, encoding):
    path = save(tmp_path / "a.txt", "“It’s a sweet café,” she said. “Isn’t it?”\r\n", encoding)
    [match] = found_in(path)
    assert (match.text, match.after) == ("“It’s a sweet café,” she said.", " “Isn’t it?”")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The sweetness of her SWEET voice was the sweetest.", "sweet sweet"),
        ("He cleared the table and put out the lights.", ""),
        ("Then Mr Brown met Mrs. Gray by the White House.", ""),
        ("She gave him a longing look in the lighted room.", ""),
        ("The gray sky was greyer and bigger than a colorful one.", "grey grey big colourful"),
        ("An ice-cold voice--a _soft_ one--called her sweet-heart.", "cold soft"),
        ("A burning smell came with a buzzing sound.", "burning buzzing"),
    ],
)
def test_adjectives_are_found_in_any_form_and_other_words_are_not(tmp_path, text, words):
    assert words_in(tmp_path, text) == words


def test_a_tagged_corpus_keeps_its_own_lemmas_and_tags(tmp_path):
    rows = [
        ("Swete", "sweet", "ADJ"),
        ("light", "light", "ADJ"),
        ("warmer", "warmer", "ADJ"),
        ("cold", "cold", "NOUN"),
    ]
    lines = [f"{n}\t{w}\t{lemma}\t{tag}" + "\t_" * 6 for n, (w, lemma, tag) in enumerate(rows, 1)]
    assert [m.word for m in found_in(save(tmp_path / "a.conllu", "\n".join(lines)))] == [
        "sweet",
        "light",
    ]


def test_a_gutenberg_book_is_read_without_its_header_and_licence(tmp_path):
    story = (
        '"Come in, Capt. Hale. It is late. How bright the fire is!" she said, and her voice was as '
        "soft as the rain that fell on the well-known road outside. He sat down."
    )
    book = (
        "The Project Gutenberg EBook of A Long Night\n\n*** START OF THIS PROJECT GUTENBERG EBOOK A LONG NIGHT ***\n\n"
        f"CHAPTER I\n\n{textwrap.fill(story, 62)}\n\n"
        "End of Project Gutenberg's A Long Night\n\nA small print in plain words follows here.\n"
    )
    [document] = documents(path := save(tmp_path / "a.txt", book), lexicon=LEXICON)
    assert document.sentences == [
        "CHAPTER I",
        '"Come in, Capt. Hale.',
        "It is late.",
        story[story.index("How") : story.index(" He sat")],
        "He sat down.",
    ]
    assert [(m.word, m.line) for m in found_in(path)] == [("bright", 7), ("soft", 8)]


@pytest.mark.parametrize(
    "lines",
    [
        [
            "great taste",
            "the music was far too loud for us to talk at all",
            "ok",
            "never again. really",
        ],
        ["No, it was sweet.", "Yes, it was.", "Well, then, we agree, do we not?"],
        ["Well, it was sweet, he said.", "No, it was loud, really.", "Oh, it is sour, I think."],
        ["Night, Again", "The rain is falling, and the road is long.", "We walk on, with no song."],
        ["Contents", "A sweet voice", "The end of it came soon after that."],
    ],
)
def test_lines_that_their_writer_ended_stay_apart(tmp_path, lines):
    [document] = documents(save(tmp_path / "a.txt", "\n".join(lines)), lexicon=LEXICON)
    assert document.sentences == lines


@pytest.mark.parametrize("head", ["id, text\n1", "user, review\nann"])
def test_a_table_may_be_typed_with_spaces_after_its_commas(tmp_path, head):
    assert marked(save(tmp_path / "a.txt", f"{head}, What a sweet voice she has\n")) == [
        "What a 【sweet】 voice she has"
    ]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("It was loud.--Then it was soft.", ["It was loud.--", "Then it was soft."]),
        ("“It was loud.”—“Was it?”", ["“It was loud.”—", "“Was it?”"]),
        ("It was loud.--- Then it was soft.", ["It was loud.---", "Then it was soft."]),
        ("How loud!—and how near.", ["How loud!—and how near."]),
        ("It was loud--Mr.--Mr. Hale said so.", ["It was loud--Mr.--Mr. Hale said so."]),
    ],
)
def test_a_dash_may_stand_between_two_sentences(tmp_path, text, sentences):
    [document] = documents(save(tmp_path / "a.txt", text), lexicon=LEXICON)
    assert document.sentences == sentences
    assert len(ENGLISH.sentence_ends(ENGLISH.tokens(text))) == len(sentences)


def test_italian_superlatives_are_found(tmp_path):
    words = "caldo dolce bianco grigio vecchio"
    lexicon = Lexicon([Entry(w, "taste") for w in words.split()], language=language_named("it"))
    text = "Caldissima e dolcissima, con mani bianchissime, occhi grigissimi e un vecchissimo cane, sta benissimo."
    assert words_in(tmp_path, text, lexicon) == words


def test_a_sentence_with_no_end_is_cut_and_spaces_are_not_counted(project, tmp_path):
    workflows.init(project, "en")
    read = workflows.extract(project, save(tmp_path / "a.txt", "and the sweet rain fell " * 900))
    assert (read.tokens, read.occurrences) == (4500, 900)


def test_tokens_spell_any_text():
    text = (
        "  Mrs\xa0J. Gray’s so\xadft voice—😀 isn't\tsweet.  Cafe\u0301 _oh_!\nM\xa0. Brown came. "
    )
    assert "".join(word for word, _ in ENGLISH.tokens(text)) == text


def test_italian_needs_only_a_lexicon(tmp_path):
    senses = {"dolce": "taste", "caldo": "touch", "aspro": "taste", "rosso": "vision"}
    lexicon = Lexicon((Entry(*pair) for pair in senses.items()), language=language_named("it"))
    text = "Dolci parole, disse il dott. Rossi con voce calda. Che dolcezza c'è nell'aspro suono!"
    assert marked(save(tmp_path / "a.txt", text, "cp1252"), lexicon) == [
        "【Dolci】 parole, disse il dott. Rossi con voce calda.",
        "Dolci parole, disse il dott. Rossi con voce 【calda】.",
        "Che dolcezza c'è nell'【aspro】 suono!",
    ]
    rows = ["1-2 Nella _ _", "1 In in ADP", "2 la il DET", "3 calda caldo ADJ", "4 luce luce NOUN"]
    conllu = "\n".join(row.replace(" ", "\t") + "\t_" * 6 for row in rows)
    assert marked(save(tmp_path / "a.conllu", conllu), lexicon) == ["Nella 【calda】 luce"]


@pytest.mark.parametrize(
    ("code", "words", "sentence", "encoding"),
    [
        ("de", "kalt warm hell weich", "Ihre 【weiche】 Stimme war süß und größer.", "cp1252"),
        ("fr", "doux", "« Quelle voix 【douce】 ! » dit M. Martin.", "utf-8"),
        ("ru", "сладкий", "Мы слушали 【сладкую】 музыку у реки.", "cp1251"),
        ("hi", "मीठा", "उसकी आवाज़ 【मीठी】 है।", "utf-8"),
    ],
)
def test_so_do_languages_of_other_scripts_and_encodings(tmp_path, code, words, sentence, encoding):
    lexicon = Lexicon(
        [Entry(word, "taste") for word in words.split()], language=language_named(code)
    )
    path = save(tmp_path / "a.txt", sentence.replace("【", "").replace("】", ""), encoding)
    assert marked(path, lexicon) == [sentence]
