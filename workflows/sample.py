"""Writing out the bundled sample, to try the commands on."""

from pathlib import Path

from ..corpus.bundled_sample import sample_in
from ..corpus.languages import Language
from ..files.errors import SynesthError
from ..files.writing import write_bytes

# The rest stay unlabelled, so that the tutorial has something to ask.
_GIVEN_ANSWERS = 300


def write_sample(folder: Path, language: Language) -> list[Path]:
    """Write the corpus and some of its answers. Existing files are never replaced."""
    sample = sample_in(language, "Give texts of your own to `synesth-corpus extract`.")
    answers = sample.answers.read_bytes().splitlines(keepends=True)[: 1 + _GIVEN_ANSWERS]
    files = {
        folder / f"corpus{sample.corpus.suffix}": sample.corpus.read_bytes(),
        folder / "model-labels.tsv": b"".join(answers),
    }
    for path, content in files.items():
        if path.exists() and path.read_bytes() != content:
            raise SynesthError(f"{path} exists already. Name another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        write_bytes(path, content)
    return list(files)
