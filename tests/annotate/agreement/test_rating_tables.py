import random

import pytest
from openpyxl import Workbook

from synesth_corpus.annotate.agreement.ratings.grid import Hints
from synesth_corpus.annotate.agreement.ratings.reading import read_ratings
from synesth_corpus.corpus.lexicon import default_lexicon
from synesth_corpus.files.errors import SynesthError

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
    def read(text, *annotators, encoding="utf-8", **hints):
        path = tmp_path / "ratings.csv"
        path.write_bytes(text.encode(encoding))
        return read_ratings(path, LEXICON, Hints(annotators=annotators, **hints))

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


@pytest.mark.parametrize(
    "mark",
    ["NA", "n/a", "#N/A", "N.A.", "<NA>", "nan", "NULL", "None", "nil", "(blank)", "missing",
     "not rated", "-", "--", "／", "?", "skip", "未標註", "缺", "無", "99", "-999"],
)  # fmt: skip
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
        LONG.replace("item,annotator,label", "HITId,WorkerId,Answer.sense"),
        LONG.replace("item,annotator,label", "sentence_id,coder_name,annotation"),
        LONG.replace("item,annotator,label", "_unit_id,_worker_id,sense"),
        LONG.replace("item,annotator,label", "題號,評分者,標註結果"),
        "id,task_id,user,label\n" + "".join(f"{n},{r}\n" for n, r in enumerate(LONG.split()[1:])),
        "id,Task,Mei,Jun\n1,a,taste,taste\n2,a,hearing,taste\n3,a,touch,\n",
        "item,position,annotator,label\n"
        + "".join(f"{r[0]},{n % 2}{r[1:]}\n" for n, r in enumerate(LONG.split()[1:])),
        "doc,sentence_id,rater,label\na,1,Mei,taste\na,1,Jun,taste\na,2,Mei,hearing\na,2,Jun,taste\nb,1,Mei,touch",
        "Group,Mei,Jun\nX,taste,taste\nY,hearing,taste\nX,touch,\n",
        "coder,1,2,3\nMei,taste,hearing,touch\nJun,taste,taste,\n",
        "id,source_id,Mei,Jun\n1,7,taste,taste\n2,7,hearing,taste\n3,8,touch,\n",
        "Timestamp,Name,很甜。,很冷。,很軟。\n1/2,Mei,taste,hearing,touch\n1/3,Jun,taste,taste,\n",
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


def test_people_may_be_headed_by_their_roles(read):
    table = read(WIDE.replace("Mei,Jun", "Expert,Student").replace("hearing", "taste"))
    assert table.annotators == ["Expert", "Student"]


@pytest.mark.parametrize(
    "names",
    [
        "model-a,model-b,model-c",
        "gpt-4,claude,gemini",
        "system1,system2,human",
        "Group 1,Group 2,Group 3",
    ],
)
def test_annotators_need_not_be_people(read, names):
    assert read(f"id,{names}\n1,x,x,y\n2,y,y,y\n3,x,x,x\n").annotators == names.split(",")


@pytest.mark.parametrize("flags", [True, False])
def test_inceptions_export(read, flags):
    rows = [
        ("a.txt", "3-4 [甜]", "COMPLETE", "taste,taste"),
        ("a.txt", "9-10 [冷]", '"DIFFERENCE, USED"', "hearing,taste"),
        ("b.txt", "3-4 [甜]", "INCOMPLETE_POSITION", "touch,<no annotation>"),
        *[("b.txt", "7-8 [酸]", "STACKED", '"smell, taste",taste')] * flags,
    ]
    text = f"Type,Collection,Document,Layer,Feature,Position,{'Flags,' * flags}Mei,Jun\n"
    for document, position, flag, votes in rows:
        text += (
            f"SpanPosition,p,{document},custom.Span,sense,{position},{f'{flag},' * flags}{votes}\n"
        )
    assert labels(read(text)) == EXPECTED


def test_a_category_may_have_the_heading_of_a_note(read):
    table = read("item,person,date,place\n1,3,0,0\n2,1,2,0\n3,0,0,3\n4,0,1,2\n")
    assert sorted(labels(table)[1].values()) == ["date", "date", "person"]


def test_a_category_may_be_a_mark(read):
    table = read("#,+,?\n1,2,0\n2,1,1\n3,0,3\n", layout="counts")
    assert sorted(labels(table)[1].values()) == ["+", "?"]


def test_notes_are_ignored_and_named(read):
    table = read("item,Mei,Jun,Notes\n1,taste,taste,easy\n2,hearing,taste,\n3,touch,,\n")
    assert (labels(table), table.ignored) == (EXPECTED, ["Notes"])


def test_annotators_can_be_named(read):
    wide = "item,Mei,Jun,gold\n1,taste,taste,taste\n2,hearing,taste,hearing\n3,touch,,touch\n"
    assert labels(read(wide, "mei", "JUN")) == EXPECTED
    assert labels(read(LONG + "1,Ting,smell\n", "mei", "JUN")) == EXPECTED
    with pytest.raises(SynesthError, match="no annotator 'May'"):
        read(LONG, "May", "Jun")


def test_columns_and_layouts_can_be_named(read):
    text = LONG.replace("item,annotator,label", "x,y,z")
    named = read(text, item_column="X", annotator_column="y", label_column="z")
    turned = read("x,a,b,c\nMei,taste,hearing,touch\nJun,taste,taste,\n", layout="raters-in-rows")
    assert labels(named) == labels(turned) == EXPECTED
    with pytest.raises(SynesthError, match=r"'w' is not one\. The columns are 'x', 'y', 'z'"):
        read(text, item_column="w")


@pytest.mark.parametrize(
    "text",
    [
        "item,yes,no\n1,3,0\n2,1,1\n3,0,3\n",
        "No.,Yes,No,Total\n1,3,,3\n2,1,1,2\n3,,3,3\nTotal,4,4,8\n",
        "yes,no\n3,0\n1,1\n0,3\n",
        "no,yes\n0,3\n1,1\n3,0\n",
        "sentence,group,yes,no\n甜。,a,3.0,0\n冷。,a,1,1\n軟。,b,0,3\n",
        "item,label,count\n1,yes,3\n2,yes,1\n2,no,1\n3,no,3\n",
    ],
)
def test_counts_give_votes_and_no_annotators(read, text):
    table = read(text)
    votes = [sorted(map(str.lower, each.values())) for each in labels(table)]
    assert (votes, table.annotators) == ([["yes"] * 3, ["no", "yes"], ["no"] * 3], [])


def test_none_is_a_category_where_annotators_agree_on_it_and_the_user_says_so(read):
    text = "item,A,B\n" + "".join(f"{n},{c},{c}\n" for n, c in enumerate(["None", "x", "y"] * 9))
    with pytest.raises(SynesthError, match="'None' could be a label or a missing vote"):
        read(text)
    assert len(read(text, categories=("none",)).items) == 27
    assert len(read(text, missing=("none",)).items) == 18
    assert len(read("item,A,B\n1,有,有\n2,無,無\n").items) == 2


def test_a_column_that_agrees_with_nobody_is_asked_about_whatever_its_name(read):
    rng = random.Random(0)
    rows = [f"{n},{n // 20 + 1},{f'{rng.randint(1, 2)},' * 3}\n" for n in range(40)]
    with pytest.raises(SynesthError, match="not clear that 'Ward' holds"):
        read("item,Ward,Mei,Jun,Ting\n" + "".join(rows))


def test_the_reading_is_described(read):
    assert read("item,Mei,Jun,Notes\n1,x,None,easy\n2,x,x,\n3,y,,\n").reading == (
        "The table was read as a row for each item, named in 'item', and a column for each "
        "annotator (Mei, Jun). It has 4 votes on 3 items, with the labels x (3), y (1). "
        "Taken for no vote: 'None' (1), empty cells (1). Not used: 'Notes'."
    )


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
        ("item,yes,no\n1,1,0\n2,0.33,0.67\n", "'0.33' is not a count"),
        ("item,yes,no,n\n1,3,0,3\n2,1,1,3\n", "row 3: 'n' is not the sum"),
        ("item,yes,no\n1,3,0\n1,1,2\n", "row 3 counts what row 2 does"),
        ("item,yes,no\n1,3,0\n2,1,999999999\n", "over 2,000,000 votes"),
        ("item,A,a\n1,x,x\n2,x,y\n", "two annotators are headed 'a'"),
        ("1,x,y\n2,x,x\n3,y,y\n", "row 1 holds votes, not headings"),
        ("x,y\nx,x\ny,y\n", "row 1 holds votes, not headings"),
        ("item,A\n1,x\n2,y\n", "two or more annotators"),
        ("annotator,label\nA,x\nB,x\n", "no one column says which item"),
        ("item,A,B\n", "not a table with a header row and votes"),
        ("", "not a table with a header row and votes"),
        ("item,annotator,label\n1,Mei,x\n1,Jun,x\n2,Mei.,y", "row 4: is 'Mei.' the 'Mei' of row 2"),
        ("item,annotator,label\n1,Mei,x\nn/a,Jun,x", "row 3 has a vote with no item"),
        ("item,annotator,label\n1,Mei,x\n#REF!,Jun,x", "row 3 holds #REF!"),
        ("item,A,B\n1,x,x\n2,y,y\n3,x,#VALUE!", "row 4 holds #VALUE!"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_place(read, text, message):
    with pytest.raises(SynesthError, match=rf"(?s)ratings\.csv.*{message}"):
        read(text)
