"""A folder of news and a one-line novel, small enough to count by eye."""

from synesth_corpus import workflows

NEWS = (
    "她(Nh) 的(DE) 聲音(Na) 很(Dfa) 甜(VH) 。(PERIODCATEGORY)",
    "水(Na) 很(Dfa) 冷(VH) 。(PERIODCATEGORY) 藥(Na) 很(Dfa) 苦(VH) 。(PERIODCATEGORY)",
)
NOVEL = "糖(Na) 很(Dfa) 甜(VH) 。(PERIODCATEGORY)"


def tagged(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text + "\n", encoding="utf-8")
    return path


def extract_both(project, folder):
    for number, text in enumerate(NEWS):
        tagged(folder / "news" / f"{number}.txt", text)
    return workflows.extract(project, [folder / "news", tagged(folder / "novel.txt", NOVEL)])
