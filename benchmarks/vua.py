"""A further question's quick model, on the adjectives of the VU Amsterdam Metaphor Corpus.

python benchmarks/vua.py vua_adjectives.jsonl PROJECT   # an English project keeps the vectors

Nothing is chosen here: the features and the penalty are those of the main question's quick model.
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.model_selection import GroupKFold

from synesth_corpus import workflows
from synesth_corpus.corpus.scheme import Answer, Modality
from synesth_corpus.files.display.wording import with_interval
from synesth_corpus.model.further import head
from synesth_corpus.model.further.figures import commonest_answers, question_figures
from synesth_corpus.model.further.model import count_by_word
from synesth_corpus.model.metrics import bootstrap, measures
from synesth_corpus.workflows.learning.further_questions import (
    question_named,
    read_answered,
    reader_for,
)

QUESTION, ANSWERS, FOLDS = "metaphor", ("no", "yes"), 10
WHOLE, REALISED = "Quick model", "Without the expected vector"
BASELINE = "Word's commonest answer"


def without_expected(features):
    """It is the last of four vectors, which stand between the sieve's answer and the hints."""
    end = features.shape[1] - 2 * len(Modality)
    return np.delete(features, np.s_[end - (end - len(Answer)) // 4 : end], axis=1)


def out_of_fold(items, features, clusters):
    inputs = {WHOLE: features, REALISED: without_expected(features)}
    found = {name: np.zeros((len(items), len(ANSWERS))) for name in (*inputs, BASELINE)}
    for train, test in GroupKFold(FOLDS, shuffle=True, random_state=0).split(
        items, groups=clusters
    ):
        learned = [items[row] for row in train]
        for name, columns in inputs.items():
            fitted = head.fit(columns[train], [answer for _, answer in learned], ANSWERS)
            found[name][test] = fitted.probabilities(columns[test])
        words = [items[row][0].word for row in test]
        found[BASELINE][test] = commonest_answers(count_by_word(learned), words, ANSWERS)
    return found


def cross_validate(items, features, by, clusters):
    given, draws = [answer for _, answer in items], bootstrap.resample(clusters, 0)
    print(f"\nBy {by} ({len(set(clusters))}): F1, average precision, AUC")
    found = out_of_fold(items, features, clusters)
    if by == "word":
        # It knows none of these words. Each fold's own shares would rank them worse than chance.
        found[BASELINE][:] = found[BASELINE].mean(axis=0)
    for name, odds in found.items():
        figures = question_figures(odds, given, ANSWERS, draws).by_answer["yes"]
        print(name, *map(with_interval, vars(figures).values()), sep=" | ")
    truth = [answer == "yes" for answer in given]
    precision = {n: measures.average_precision(draws, truth, p[:, 1]) for n, p in found.items()}
    for other in (REALISED, BASELINE):
        gain = bootstrap.interval(precision[WHOLE] - precision[other])
        print(f"Gain in average precision over: {other} | {with_interval(gain, '{:.3f}'.format)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("project", type=workflows.Project)
    options = parser.parse_args()
    project = options.project
    workflows.init(project, language="en")
    workflows.add_question(project, QUESTION, answers=ANSWERS)
    items = read_answered(project, question_named(project, QUESTION), options.file)
    uses = [use for use, _ in items]
    features = reader_for(project, None).features(uses)
    print(f"{len(items)} uses, {sum(answer == 'yes' for _, answer in items)} metaphorical")
    cross_validate(items, features, "sentence", [use.text for use in uses])
    cross_validate(items, features, "word", [use.word for use in uses])

    replayed = workflows.simulate_question(project, QUESTION, options.file, answer="yes")
    print("\nLabels to find 80% of the metaphors: mean, least, most")
    for name, labels in replayed.labels_by_seed.items():
        print(name, f"{np.mean(labels):.0f}", min(labels), max(labels), sep=" | ")


if __name__ == "__main__":
    main()
