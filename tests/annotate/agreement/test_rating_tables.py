import pytest
from openpyxl import Workbook

from synesth_corpus.annotate.agreement.rating_tables import read_ratings
from synesth_corpus.corpus.errors import SynesthError
from synesth_corpus.corpus.lexicon import default_lexicon

WIDE = "item,Mei,Jun\n1,taste,taste\n2,hearing,taste\n3,touch,\n"
LONG = "item,annotator,label\n1,Mei,taste\n1,Jun,taste\n2,Mei,hearing\n2,Jun,taste\n3,Mei,touch\n"
EXPECTED = [{"Mei": "taste", "Jun": "taste"}, {"Mei": "hearing", "Jun": "taste"}, {"Mei": "touch"}]
LEXICON = default_lexicon()

SAVINGS = {
    "plain": lambda text: text,
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "full-width commas": lambda text: text.replace(",", "，"),
    "Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "title": lambda text: "第一輪標注\n\n" + text,
    "padded title": lambda text: "Round 1,,\n,,\n" + text,
    "spaces": lambda text: text.replace(",", " , "),
    "capitals": lambda text: text.replace("taste", "TASTE", 1).replace("item", "Item"),
    "Chinese answers": lambda text: text.replace("taste", "味覺", 1).replace("hearing", "听觉"),
    "full-width id": lambda text: text.replace("\n1,", "\n１,", 1),
    "pasted twice": lambda text: text + text,
    "empty rows and columns": lambda text: text.replace("\n", ",,\n,,,,\n"),
    "totals": lambda text: text + "Total,3,2\n",
}


@pytest.fixture
def read(tmp_path):
    def read(text, *annotators, encoding="utf-8"):
        path = tmp_path / "ratings.csv"
        path.write_bytes(text.encode(encoding))
        return read_ratings(path, LEXICON, annotators)

    return read


def labels(table):
    return [item.labels for item in table.items]


@pytest.mark.parametrize("text", [WIDE, LONG], ids=["wide", "long"])
@pytest.mark.parametrize("saving", SAVINGS)
def test_a_table_reads_the_same_however_it_is_saved(read, text, saving):
    assert labels(read(SAVINGS[saving](text))) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-16", "cp950", "gb18030"])
def test_chinese_tables_in_excels_encodings(read, encoding):
    text = (
        "編號,句子,詞,小美,小君\n"
        "1,妹妹說話的聲音很甜。,甜,聽覺,聽覺\n"
        "2,冬天早上的井水很冷。,冷,觸覺,非感官\n"
    )
    first, second = read(text, encoding=encoding).items
    assert (first.example, first.original) == ("妹妹說話的聲音很甜。", "taste")
    assert second.labels == {"小美": "touch", "小君": "not-sensory"}


@pytest.mark.parametrize("text", [WIDE, LONG], ids=["wide", "long"])
def test_a_workbook_with_a_title(tmp_path, text):
    book = Workbook()
    for line in ["Round 1", "", *text.splitlines()]:
        book.active.append([int(c) if c.isdigit() else c or None for c in line.split(",")])
    book.save(tmp_path / "ratings.xlsx")
    assert labels(read_ratings(tmp_path / "ratings.xlsx", LEXICON)) == EXPECTED


@pytest.mark.parametrize("mark", ["NA", "n/a", "#N/A", "nan", "NULL", "-", "?", "skip"])
def test_a_missing_vote_is_no_category(read, mark):
    assert labels(read(WIDE.replace("touch,", f"touch,{mark}"))) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        WIDE.replace("item", ""),
        WIDE.replace("item", "sentence_id"),
        WIDE.replace("item", "Unnamed: 0"),
        "Mei,Jun\ntaste,taste\nhearing,taste\ntouch,\n",
        LONG.replace("item,annotator,label", "Task,Worker,Answer"),
        LONG.replace("3,Mei", "3, MEI"),
    ],
)
def test_other_headings_and_spellings(read, text):
    assert labels(read(text)) == EXPECTED


def test_numbers_are_one_label_however_they_are_formatted(read):
    table = read("item,A,B\n1,1,1.0\n2,02,２\n3,0,1\n")
    assert [len(set(each.values())) for each in labels(table)] == [1, 1, 2]


def test_equal_rows_without_ids_are_different_items(read):
    assert len(read("A,B\nyes,yes\nyes,yes\nno,yes\n").items) == 3


def test_a_mark_for_no_id_joins_no_items(read):
    assert len(read("item,A,B\n1,x,y\nn/a,x,x\nn/a,x,x").items) == 3


def test_notes_are_ignored_and_named(read):
    table = read("item,Mei,Jun,Notes\n1,taste,taste,easy\n2,hearing,taste,\n3,touch,,\n")
    assert (labels(table), table.ignored) == (EXPECTED, ["Notes"])


def test_annotators_can_be_named(read):
    wide = "item,Mei,Jun,gold\n1,taste,taste,taste\n2,hearing,taste,hearing\n3,touch,,touch\n"
    assert labels(read(wide, "mei", "JUN")) == EXPECTED
    assert labels(read(LONG + "1,Ting,smell\n", "mei", "JUN")) == EXPECTED
    with pytest.raises(SynesthError, match="no annotator 'May'"):
        read(LONG, "May", "Jun")


def test_the_lexicon_gives_the_original_modality_before_the_table_does(read):
    table = read("word,original,A,B\n甜,touch,taste,taste\n咕嚕嚕,hearing,vision,taste\n")
    assert [item.original for item in table.items] == ["taste", "hearing"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LONG + "2,mei,touch\n", "row 7: Mei gives item 2 'touch', but .* 'hearing' in row 4"),
        ("Title\n\n" + WIDE + "1,taste,smell\n", "row 7: Jun gives item 1 'smell', .* row 4"),
        (LONG + "4,,touch\n", "row 7 has a vote with no item or no annotator"),
        (LONG + ",Jun,touch\n", "row 7 has a vote with no item or no annotator"),
        (WIDE + "4,haering,taste\n", "row 5: 'haering' is not an answer. Write hearing"),
        (WIDE + "4,taste,taste,touch\n", "row 5 has a value under no heading"),
        ("id,word,A,B\n1,甜,taste,taste\n1,苦,taste,taste\n", "row 3: item 1 has another word"),
        ("id,text,A,B\n1,糖很甜。,x,x\n1,藥很苦。,x,x\n", "row 3: item 1 has another text"),
        ("item,A,B,final\n1,x,x,x\n2,x,y,y\n", "'final' does not look like one annotator's"),
        ("item,A,B,genre2,page\n1,x,x,a,12\n2,x,y,a,31\n", "'page' does not look like"),
        ("item,x,y\n1,3,0\n2,1,2\n3,0,3\n4,2,1\n", "as counts of votes do"),
        ("item,A,a\n1,x,x\n2,x,y\n", "two columns are headed 'a'"),
        ("x,y\nx,x\ny,y\n", "row 1 holds votes, not headings"),
        ("item,A,B\n1,+,-\n2,+,+\n", "'-' could be a label or a missing vote"),
        ("item,A\n1,x\n2,y\n", "two or more annotators"),
        ("annotator,label\nA,x\nB,x\n", "no column says which item"),
        ("item,A,B\n", "not a table with a header row and votes"),
        ("", "not a table with a header row and votes"),
        ("item,annotator,label\n1,Mei,x\n1,Jun,x\n2,Mei.,y", "row 4: is 'Mei.' the 'Mei' of row 2"),
        ("item,annotator,label\n1,Mei,x\nn/a,Jun,x", "row 3 has a vote with no item"),
        ("item,annotator,label\n1,Mei,x\n#REF!,Jun,x", "row 3 holds #REF!"),
        ("item,A,B\n1,x,x\n2,y,y\n3,x,#VALUE!", "row 4 holds #VALUE!"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_place(read, text, message):
    with pytest.raises(SynesthError, match=rf"ratings\.csv.*{message}"):
        read(text)
