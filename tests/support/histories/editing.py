"""What the lead does to the project itself: changing its texts and words, and taking things back."""

from copy import deepcopy

from synesth_corpus import workflows
from synesth_corpus.db.releases.backups import save, take
from synesth_corpus.workflows.project import open_database
from tests.support.histories.checks import check_desks, check_reported
from tests.support.histories.pulls import take_answers
from tests.support.histories.world import SENTENCES

# What a backup holds, and a restore therefore sets back.
_BACKED_UP = (
    "items",
    "by_key",
    "rounds",
    "seen",
    "texts",
    "majority_stands",
    "words",
    "given_ids",
    "imports",
    "questions",
)


def write_text(world, corpus, name, lines):
    path = world.folder / corpus / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines).replace("【", "").replace("】", ""), encoding="utf-8")
    world.on_disk.setdefault(corpus, {})[name] = tuple(lines)


def extract(world, corpus):
    asked = world.asked_in_texts()
    result = workflows.extract(world.project, world.folder / corpus, format="prose")
    world.texts.files[corpus] = dict(world.on_disk[corpus])
    assert result.documents == len(world.texts.documents(corpus))
    gone = asked - world.asked_in_texts()
    # A text that is read while a word is retired is not searched for it.
    retired = asked - set(world.counted())
    assert len(gone) <= result.set_aside <= len(gone | retired)
    world.tally["files replaced"] += len(result.replaced)
    world.tally["uses set aside"] += result.set_aside


def edit_text(world):
    corpus, name = world.rng.choice(["novel", "drafts"]), world.rng.choice(["1.txt", "2.txt"])
    another = world.rng.choice(
        [lines for files in world.on_disk.values() for lines in files.values()]
    )
    mended = (f"第{world.rng.randrange(99)}章。", *another[1:])
    rewritten = ("序。", *world.rng.choices(SENTENCES, k=3))
    write_text(world, corpus, name, lines := world.rng.choice([another, mended, rewritten]))
    world.tell(corpus, name, *lines)
    extract(world, corpus)


def remove_corpus(world):
    if not world.texts.corpora():
        return
    corpus, present = world.rng.choice(world.texts.corpora()), world.texts.occurrences().keys()
    world.tell(corpus)
    pull_and(world, workflows.remove_corpus, corpus)
    if world.texts.files.pop(corpus, None) is None:
        world.texts.imported.clear()
    for sentence in present - world.texts.occurrences().keys():
        for subject in (sentence, *world.further([sentence])):
            cancel_tasks(world.items[subject])
    check_desks(world)
    world.tally["corpora removed"] += 1


def cancel(world):
    number = world.rng.choice(world.rounds)
    world.tell("round", number)
    result = pull_and(world, workflows.cancel_round, number)
    tasks = cancel_tasks([item for _, item in world.by_key.values() if item.round == number])
    assert sum(result.cancelled.values()) == tasks
    check_desks(world)
    world.tally["tasks cancelled"] += tasks


def change_lexicon(world):
    word = world.rng.choice(list(world.words))
    modality, retired = world.words[word]
    if word == "冷":
        retired = not retired
    else:
        modality = "hearing" if modality == "taste" else "taste"
    world.tell(word, modality, retired)
    world.words[word], path = (modality, retired), world.folder / "words.csv"
    path.write_text(f"word,modality,retired\n{word},{modality},{retired}\n", encoding="utf-8")
    if workflows.load_lexicon(world.project, path, merge=True).needs_extract:
        for corpus in list(world.texts.files):
            extract(world, corpus)


def back_up(world):
    with open_database(world.project).read() as connection:
        path = save(take(connection), world.folder / "kept")
    world.backup = path, world.team(), deepcopy([getattr(world, name) for name in _BACKED_UP])


def restore(world):
    """Or make the backup, if there is none since the team or its projects on the server changed."""
    if not world.backup or world.backup[1] != world.team():
        back_up(world)
        return
    path, _, kept = world.backup
    workflows.restore_backup(world.project, path)
    world.copies = []
    vars(world).update(zip(_BACKED_UP, deepcopy(kept), strict=True))
    assert not world.texts.files or "extract" in workflows.status(world.project).next
    for corpus in list(world.texts.files):
        extract(world, corpus)
    world.tally["restores"] += 1


def pull_and(world, function, *arguments):
    before = world.answers()
    take_answers(world)
    result = function(world.project, *arguments)
    check_reported(world, before, result.pull.overturned)
    return result


def cancel_tasks(items):
    tasks = 0
    for item in items:
        waiting = item.waiting
        item.asked, item.cancelled = item.asked - waiting, item.cancelled | waiting
        tasks += len(waiting)
    return tasks
