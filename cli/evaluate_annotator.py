"""What `evaluate` prints on whether a model could stand in for an annotator."""

from .. import workflows
from ..files.display.wording import decimal, p_value, with_interval
from .shared.output import count, say, table

_DECISIONS = {"answer": "The seven answers", "synesthetic": "Synesthetic or not"}


def describe_as_annotator(result: "workflows.AsAnnotator") -> None:
    which = "imported" if result.imported else "drawn at random and judged with no suggestion"
    people = count(result.annotators, "annotator")
    say(
        f"\nCould it stand in for an annotator? ({count(result.items, 'item')} {which}; {people})\n"
    )
    rows = ([_DECISIONS[k.decision], _kappa(k.model), _kappa(k.team)] for k in result.kappas)
    table(["Kappa", "The model with the team", "The team with each other"], rows)
    if any(kappa.model.rough or kappa.team.rough for kappa in result.kappas):
        say("A rough interval may be too narrow, because nearly all items fall in one category.")
    if result.imported:
        say("This holds only if no model chose those items, or suggested their answers.")
    if result.unanswered:
        say(
            f"It left {result.unanswered:,} unanswered. The kappas leave those out, and the test "
            "counts them as wrong."
        )
    _describe_test(result.test)


def _describe_test(test: "workflows.AlternativeAnnotatorTest") -> None:
    if test.passes is None:
        say(f"\nThe alternative annotator test gives no verdict: {test.reason}.")
        return
    say()
    table(
        ["Against", "Items", "Synesthetic", "Shortfall", "p", "The model wins"],
        (
            [
                *(each.annotator, each.items, each.synesthetic),
                *(decimal(each.shortfall), p_value(each.p), "yes" if each.won else "no"),
            ]
            for each in test.contests
        ),
    )
    wins = sum(each.won for each in test.contests)
    say(
        f"It {'passes' if test.passes else 'does not pass'} the alternative annotator test: its "
        f"shortfall is shown to be under the allowance of {test.allowance:g} against {wins} of "
        f"{len(test.contests)} annotators, and half are needed."
    )
    near = sum(each.shortfall < test.allowance for each in test.contests)
    if not test.passes and 2 * near >= len(test.contests):
        say(
            "It may yet pass on a larger sample: `synesth-corpus push --select estimate` adds to it."
        )


def _kappa(found: "workflows.Estimate") -> str:
    return "undefined" if found.value is None else with_interval(found) + ", rough" * found.rough
