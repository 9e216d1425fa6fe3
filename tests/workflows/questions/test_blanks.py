"""A further question that is left blank, as Label Studio's own screen allows."""

from synesth_corpus import workflows
from synesth_corpus.annotate.studio.further_screen import control_of
from synesth_corpus.annotate.studio.guard.conventions import SKIP, alias_of, result_part
from synesth_corpus.annotate.studio.screen import result_for
from synesth_corpus.workflows.project import questions_of


def test_a_blank_is_reported_once_and_can_be_filled_in_later(case):
    workflows.add_question(case.project, "novelty", ["new", "worn"], when="synesthetic")
    control, server = control_of(*questions_of(case.project)), case.lab.server
    case.ask("abcde")
    given = {"a": [], "b": [alias_of("new")], "c": [alias_of("new")], "d": [SKIP], "e": []}
    for name, chosen in given.items():
        result = result_for("taste" if name == "e" else "hearing")
        result += [result_part(control, chosen)] * bool(chosen)
        user = server.users[f"{name}@synesth.test"]
        server.annotate(case.lab.tasks(name)[0]["id"], user, result)
    assert [name for name, found in case.lab.pull().items() if found.left_blank] == ["a"]
    assert not case.lab.pull(full=True)["a"].left_blank
    assert case.record.questions == {}

    (blank,) = case.lab.tasks("a")[0]["annotations"]
    filled = [*blank["result"], result_part(control, [alias_of("new")])]
    server.edit(blank["id"], blank["completed_by"], result=filled)
    found = case.lab.pull()["a"]
    assert (found.new, found.left_blank) == (1, 0)
    assert case.record.questions == {"novelty": "new"}
