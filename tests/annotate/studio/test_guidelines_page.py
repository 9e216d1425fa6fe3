import pytest

from synesth_corpus.annotate.studio.guidelines_page import render


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("**「長」**指長度", "<strong>「長」</strong>指長度"),
        ("見**【甜】**和*（苦）*字", "見<strong>【甜】</strong>和<em>（苦）</em>字"),
        ("**注意：**甲。**乙**。", "<strong>注意：</strong>甲。<strong>乙</strong>。"),
        ("**(a)**指", "<strong>(a)</strong>指"),
        ("「*」和 `「*`", "「*」和 <code>「*</code>"),
    ],
)
def test_emphasis_needs_no_spaces(markdown, html):
    assert render(markdown) == f"<p>{html}</p>\n"


def test_sections_after_the_first_are_folded():
    page = render("# 題\n\n## 甲\n\n一\n\n## 乙\n\n### 丙\n\n二").replace("\n", "")
    assert page == (
        "<h1>題</h1><h2>甲</h2><p>一</p><h2>乙</h2>"
        "<details><summary><h3>丙</h3></summary><p>二</p></details>"
    )
