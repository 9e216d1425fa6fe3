"""A few random histories. benchmarks/random_histories.py plays a thousand."""

from tests.support.histories.playing import stage

EVENTS = (
    "rulings", "interruptions", "decisions overturned", "files replaced", "corpora removed",
    "imports withdrawn", "tasks cancelled", "restores", "older copies pulled",
    "questions asked alone", "rulings on a further question", "kappas compared after an export",
)  # fmt: skip


def test_the_commands_keep_to_the_plain_rules_whatever_their_order(tmp_path):
    with stage(tmp_path) as play:
        tallies = [play(seed, steps=10) for seed in (2, 4, 10, 15)]
        tallies += [play(*history, with_questions=True) for history in ((362, 7), (102, 3))]
    for event in EVENTS:
        assert any(tally[event] for tally in tallies), event
