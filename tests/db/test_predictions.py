from synesth_corpus import workflows
from synesth_corpus.workflows.learning.decisions import experience_in
from synesth_corpus.workflows.project import open_database


def test_readings_of_a_projects_own_words_are_kept_until_the_lexicon_changes(
    project, chat, tmp_path
):
    def give(modality):
        words.write_text(f"word,modality\n齁,{modality}\n", encoding="utf-8")
        workflows.load_lexicon(project, words, merge=True)

    def read():
        return sorted(use.word for use, _ in experience_in(open_database(project))[1])

    words, texts = tmp_path / "words.csv", tmp_path / "texts.txt"
    texts.write_text("這首歌太齁了。\n他的話很冷。\n", encoding="utf-8")
    give("taste")
    workflows.extract(project, texts)
    workflows.add_annotators(project, [*"abc"], offline=True)
    chat.add_to(project)
    workflows.push(project, 1, select="estimate", model="llm")
    assert read() == ["冷", "齁"]
    give("smell")
    assert read() == ["冷"]
    assert workflows.push(project, 5, select="uncertain", assist=True).items == 1
