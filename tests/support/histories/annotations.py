"""How answers to the main and the further questions are written in an annotation."""

from synesth_corpus.annotate.studio.further_screen import control_of
from synesth_corpus.annotate.studio.guard.conventions import SKIP, alias_of, result_part
from synesth_corpus.annotate.studio.screen import result_for
from synesth_corpus.corpus.questions import define
from tests.support.histories.world import FURTHER_ANSWERS, QUESTIONS

_CONTROLS = {name: control_of(define(name, FURTHER_ANSWERS)) for name in QUESTIONS}
_ANSWERS = {alias_of(answer): answer for answer in FURTHER_ANSWERS}


def result_of(world, task, answer):
    """With any further answers, led to or not: a hidden question keeps what was chosen in it."""
    asked = [name for name, control in _CONTROLS.items() if control in task["data"].get("asks", ())]
    if "alone" in task["data"]:
        return [result_part(task["data"]["alone"], [alias_of(answer)])]
    chosen = {name: world.rng.choice([*_ANSWERS] * 4 + [SKIP, None]) for name in asked}
    parts = [result_part(_CONTROLS[name], [said]) for name, said in chosen.items() if said]
    return result_for(answer) + parts


def own_answer(annotation):
    said = annotation["result"][0]["value"]["choices"][0]
    return None if annotation["was_cancelled"] else _ANSWERS.get(said, said)


def further_answers(annotation):
    """By question, leaving out skips."""
    chosen = {part["from_name"]: part["value"]["choices"][0] for part in annotation["result"]}
    said = {name: _ANSWERS.get(chosen.get(control)) for name, control in _CONTROLS.items()}
    return {name: answer for name, answer in said.items() if answer}
