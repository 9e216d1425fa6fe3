"""Estimates hold the true value after the project has changed."""

import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from synesth_corpus import workflows
from synesth_corpus.workflows import SynesthError
from tests.support import run
from tests.support.histories import truths
from tests.support.known_truths import HARD, NAME, Study, holds, is_synesthetic, line, lines


def overall(study, **options):
    return workflows.rates(study.project, **options).overall


def test_removing_a_corpus_that_shares_sentences_with_another(study):
    shared = lines(400, 0.3)
    study.write("drafts", shared + lines(600, 0, first=1000))
    study.write("final", shared + lines(200, 0, first=5000))
    study.annotate(240)
    before = overall(study, corpora="final").share
    workflows.remove_corpus(study.project, "drafts")
    assert vars(overall(study).share) == pytest.approx(vars(before))
    assert holds(before, 0.2) and before.high - before.low < 0.16


def test_importing_synesthetic_uses_while_a_round_is_open(study):
    study.write("novel", lines(600, 0.1))
    study.push(150)
    known = study.table("known.csv", filter(is_synesthetic, study.occurrences()))
    workflows.import_records(study.project, known)
    assert (overall(study).found, overall(study).share) == (60, None)
    for share in (0.4, 1):
        study.work(share)
        assert holds(overall(study).share, 0.1) and overall(study).share.high < 0.22


@pytest.mark.parametrize("way", ["exclude", "reread", "excluded in release 0.2"])
def test_what_is_kept_only_for_its_votes_stands_for_nothing_else(study, way):
    names = [f"{n}號(Neu) {NAME.replace('VH', 'D')} 。(PERIODCATEGORY)" for n in range(800)]
    study.write("novel", lines(800, 0.25) + names)
    study.annotate(300)
    if way == "reread":
        study.extract("novel", reread=True, pos="-D")
    else:
        assert study.change_word("紫", exclude="紫鵑").excluded_but_kept > 100
    if way == "excluded in release 0.2":
        with closing(sqlite3.connect(study.project.folder / "synesth.db")) as database, database:
            database.execute("ALTER TABLE occurrences DROP COLUMN superseded")
            database.execute("ALTER TABLE documents DROP COLUMN dropped_tags")
            database.execute("ALTER TABLE votes DROP COLUMN voted_since")
            for table in ("question_items", "follow_ups", "questions"):
                database.execute(f"DROP TABLE {table}")
            database.execute("UPDATE alembic_version SET version_num = '0013'")
    found = overall(study).synesthetic
    assert holds(found, 200) and found.high - found.low < 130

    study.change_word("紫", exclude="")
    study.extract("novel")
    assert (overall(study).occurrences, overall(study).sampled) == (1600, 300)


@pytest.mark.parametrize("how", ["skips", "blanks"])
def test_everyone_passing_over_the_hard_items(project, how):
    study = Study(project, "abc")
    study.write("novel", lines(1000, 0.15, nouns=("聲音", HARD, HARD, HARD)))
    study.push(300)
    study.work(**{how: [HARD]})
    rate = overall(study)
    assert holds(rate.share, 0.15) and rate.skipped > 20
    assert "allow for any answer" in " ".join(
        run("rates", "--project", project.folder).stdout.split()
    )
    with pytest.raises(SynesthError, match="disputed, skipped or awaited"):
        workflows.regress(project, "modality")


def test_a_round_in_progress_counts_as_far_as_most_have_got(project):
    study = Study(project, "abc")
    study.write("novel", lines(1000, 0.2))
    study.push(200)
    study.work(people="a")
    assert overall(study).share is None
    study.work(0.5, people="b")
    rate = overall(study)
    assert (rate.sampled, rate.skipped, rate.decided) == (100, 0, 100)
    assert rate.share.value == pytest.approx(rate.found / 100)


def test_corpora_that_were_read_with_different_tags_are_not_compared(study, tmp_path):
    for corpus, first, pos in (("novel", 0, ""), ("reviews", 100, "VH")):
        adverbs = [line(first + 50 + n, "硬", tag="D") for n in range(10)]
        study.write(corpus, lines(10, 0.5, first) + adverbs, pos=pos)
    study.annotate(30)
    for command in ("rates", "regress", "transfers"):
        refused = run(command, "--by", "corpus", "--project", study.project.folder)
        assert refused.exit_code and "different --pos: words tagged D" in refused.stderr
    page = workflows.report(study.project).path.read_text(encoding="utf-8")
    assert "different --pos" in page and "Differences between groups" not in page
    assert overall(study, corpora="reviews").share.value == 0.5

    study.extract("novel", pos="VH")
    with pytest.raises(SynesthError, match="different --pos"):
        workflows.rates(study.project, "corpus")
    study.extract("reviews")
    study.annotate(10)
    assert (
        workflows.rates(study.project, "corpus", differences=True).differences[0].share.value == 0
    )


def test_in_random_histories_the_intervals_hold_the_truth(tmp_path):
    tally = sum(
        (truths.play(tmp_path / str(seed), seed, steps=6) for seed in range(1, 3)), Counter()
    )
    given, held = (
        sum(tally[kind, what] for kind in ("overall", "corpus", "modality"))
        for what in ("given", "held")
    )
    assert given > 25 and held >= 0.9 * given
