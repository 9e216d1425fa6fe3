"""A few random histories. benchmarks/random_histories.py plays a thousand."""

from tests.support.histories.playing import stage


def test_the_commands_keep_to_the_plain_rules_whatever_their_order(tmp_path):
    with stage(tmp_path) as play:
        tallies = [play(seed, steps=10) for seed in range(8)]
    for event in ("votes", "rulings", "interruptions", "decisions overturned"):
        assert any(tally[event] for tally in tallies), event
