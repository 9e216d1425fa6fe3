"""How well prose is read: strip a tagged corpus, and look for the occurrences that its tags gave.

    python benchmarks/prose.py sinica_treebank.zip zh_hk-ud-test.conllu

An occurrence is right only with the very span of the corpus's own word. The segmenter's rules were
written from the errors in the Treebank's `development` half, so its `test` half is the fair figure.
"""

import io
import sys
import tempfile
import time
import zipfile
from itertools import pairwise
from pathlib import Path

from synesth_corpus import workflows
from synesth_corpus.corpus.documents import Document, Token
from synesth_corpus.corpus.languages import CHINESE
from synesth_corpus.corpus.readers import readers_for

Sentences = list[list[Token]]

# The halves take turns in runs of this many sentences, so that each has every kind of text.
RUN = 100


def sentences_of(text: str, format: str) -> Sentences:
    reader = readers_for(CHINESE)[format]
    documents = [reader.parse(block) for block in reader.split(io.StringIO(text, newline=None))]
    return [
        document.tokens[start:end]
        for document in documents
        if isinstance(document, Document)
        for start, end in pairwise([0, *document.sentence_ends])
    ]


def parts(treebank: Path, conllu: Path) -> dict[str, Sentences]:
    with zipfile.ZipFile(treebank) as archive:
        [name] = [name for name in archive.namelist() if name.endswith("parsed")]
        sinica = sentences_of(archive.read(name).decode(), "treebank")
    return {
        "Treebank, development": [s for n, s in enumerate(sinica) if n // RUN % 2 == 0],
        "Treebank, test": [s for n, s in enumerate(sinica) if n // RUN % 2 == 1],
        "Treebank, whole": sinica,
        "UD Chinese-HK": sentences_of(conllu.read_text("utf-8"), "conllu"),
    }


def found(lines: list[str], format: str) -> set[str]:
    """The ids, which depend on the characters alone and so compare across formats."""
    with tempfile.TemporaryDirectory() as folder:
        path, project = Path(folder, "text.txt"), workflows.Project(Path(folder, "project"))
        path.write_text("\n".join(lines), "utf-8")
        workflows.extract(project, path, format=format)
        return {each.occurrence.id for each in workflows.concordance(project)}


def main(treebank: str, conllu: str) -> None:
    print("| Text | Occurrences | Found in prose | Precision | Recall | CPU time |")
    for name, sentences in parts(Path(treebank), Path(conllu)).items():
        right = found(["　".join(f"{w}({tag})" for w, tag in s) for s in sentences], "tagged")
        start = time.process_time()
        given = found(["".join(word for word, _ in s) for s in sentences], "prose")
        seconds, both = time.process_time() - start, len(right & given)
        print(
            f"| {name} | {len(right):,} | {len(given):,} | {both / len(given):.3f} "
            f"| {both / len(right):.3f} | {seconds:.1f} s |"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
