"""How often `evaluate`'s alternative annotator test passes a model, among simulated annotators.

python -m benchmarks.annotator_test
"""

import random

from synesth_corpus.annotate.agreement.alternative_annotator import alternative_annotator_test
from tests.support.panels import never_synesthetic, panel

RUNS, SIZES = 200, (300, 600, 1200)


def main():
    rng = random.Random(0)

    def missing(original, answer):
        """Beside annotators who never slip, its shortfall is just the allowance."""
        return never_synesthetic(original, answer) if rng.random() < 0.3 else answer

    cases = [
        ("As good as the annotators", 0.1, None),
        ("Misses 3 in 10 synesthetic uses", 0, missing),
        ("Never says synesthetic", 0.1, never_synesthetic),
    ]
    print("Model", "Annotators' slips", *(f"{size} items" for size in SIZES), sep=" | ")
    for name, slips, model in cases:
        shares = []
        for size in SIZES:
            tests = (
                alternative_annotator_test(panel(size, slips, rng, model)) for _ in range(RUNS)
            )
            shares.append(f"{sum(bool(test.passes) for test in tests) / RUNS:.1%}")
        print(name, f"{slips:.0%}", *shares, sep=" | ")


if __name__ == "__main__":
    main()
