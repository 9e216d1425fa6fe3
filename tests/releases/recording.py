"""What `make.py` runs inside a release: build a project, and keep its files and its results."""

import gzip
import json
import os
import shutil
import sys
from contextlib import ExitStack, chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from synesth_corpus import workflows
from tests.releases import commands, interface, story
from tests.releases.release import Release
from tests.releases.story import support
from tests.support import ROOT, run_json


def record(release, server):
    """Every path given to a command is relative, so that none of this computer's is stored."""
    work = Path.cwd()
    story.write_encoder("encoder")
    with support.Lab(workflows.Project("."), server) as lab:
        story.annotate(lab)
    story.fine_tune()

    shutil.copytree("encoder", release.folder / "encoder")
    shutil.copytree("models", release.folder / "models", ignore=_not_a_model)
    # A model names its encoder by an absolute path.
    for path in release.folder.rglob("*.json"):
        text = path.read_text(encoding="utf-8")
        path.write_text(text.replace(f"{work}/", ""), encoding="utf-8")
    release.database.write_bytes(gzip.compress(Path("synesth.db").read_bytes(), mtime=0))
    shutil.copy(workflows.back_up(workflows.Project(".")), release.backup)
    release.corpus.write_bytes(gzip.compress(Path(story.CORPUS).read_bytes(), mtime=0))
    for name, options in commands.EXPORTS.items():
        run_json("export", release.folder / name, *options)

    # From here on the release reads the copies, just as the tests will.
    with chdir(release.unpack(work / "reading")):
        results = {line: commands.output(line) for line in commands.READING}
        results["logged votes"] = commands.output("backup restore", release.backup)["votes"]
    with chdir(release.unpack(work / "predicting")):
        results["predictions"] = commands.predictions()
    with chdir(release.unpack(work / "offline")):
        keys = commands.keys_without_a_server()
    with chdir(release.unpack(work / "learning")):
        keys |= commands.keys_of_learning()
    (work / "online").mkdir()
    with chdir(work / "online"), support.Lab(workflows.Project("."), server) as lab:
        keys |= commands.keys_with_a_server(lab)
    content = json.dumps(results, ensure_ascii=False).encode()
    release.results_file.write_bytes(gzip.compress(content, mtime=0))
    for name, lines in ("keys", keys), ("interface", interface.describe()):
        text = "".join(f"{line}\n" for line in sorted(lines))
        (release.folder / f"{name}.txt").write_text(text, encoding="utf-8")
    _check_clean(release, [str(work), str(ROOT), lab.credentials.token])


def _not_a_model(_folder, names):
    return [name for name in names if name.startswith(("vectors.cache", "unfinished"))]


def _check_clean(release, private):
    secrets = workflows.list_annotators(workflows.Project("."))
    private = [*private, str(release.folder), *(each.password for each in secrets if each.password)]
    for path in filter(Path.is_file, release.folder.rglob("*")):
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        if any(text.encode() in content for text in private):
            sys.exit(f"{path.name} holds a secret, or a path of this computer.")


def main(folder):
    if not Path(workflows.__file__).is_relative_to(ROOT):
        sys.exit(f"{workflows.__file__} was imported, and not the release.")
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory())).resolve()
        server = workflows.Project(os.environ.get("SYNESTH_TEST_SERVER") or scratch / "server")
        if not os.environ.get("SYNESTH_TEST_SERVER"):
            stack.callback(workflows.studio_down, server)
            workflows.studio_up(server, port=support.free_port())
        (scratch / "project").mkdir()
        stack.enter_context(chdir(scratch / "project"))
        record(Release(Path(folder)), server)


if __name__ == "__main__":
    main(sys.argv[1])
