"""Build the bundled sieve, in about ten minutes of one processor core.

python benchmarks/teach_sieve.py teaching.jsonl development.jsonl [--language en]

open_texts.py writes the two files. The sieve learns the answers of the first and of the starter
set. The second corrects its over-confidence. Run fit_head_start.py afterwards.
"""

import argparse
import math
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from open_texts import read_labelled
from torch import Tensor, nn

from synesth_corpus.corpus.scheme import Answer, Modality
from synesth_corpus.model import starter
from synesth_corpus.model.bundles import Bundle, bundle_for
from synesth_corpus.model.finetuning.fitting import fit_temperature
from synesth_corpus.model.masked import load_masked_model
from synesth_corpus.model.metrics.scoring import Labelled
from synesth_corpus.model.sieve.model import Sieve
from synesth_corpus.model.sieve.network import (
    BEFORE,
    BEYOND,
    UNKNOWN,
    WIDTH,
    WINDOW,
    SieveNetwork,
    Windows,
    folded,
)
from synesth_corpus.model.units import words_and_marks

# These were chosen on development.jsonl.
EPOCHS, BATCH, LEARNING_RATE, DROPOUT, WEIGHT_DECAY = 18, 128, 3e-3, 0.5, 0.5
COMPONENTS, HIDDEN_SHARE = 384, 0.08
COMMON_TOKENS, FEWEST_USES = 20_000, 3


def characters_of(tokenizer: Any) -> dict[str, list[int]]:
    """Every character that the encoder knows, and the tokens that fold into it."""
    forms: dict[str, list[int]] = {}
    for token, number in sorted(tokenizer.get_vocab().items()):
        if len(token) == 1:
            forms.setdefault(folded(token), []).append(number)
    return forms


def words_of(tokenizer: Any, items: Sequence[Labelled]) -> dict[str, list[int]]:
    """The words that the lesson repeats and the encoder's commonest, each with its tokens."""
    sentences = {use.text for use, _ in items} | {use.word for use, _ in items}
    counts = Counter(word for text in sentences for word in words_and_marks(text))
    tokens = (tokenizer.decode(number) for number in range(COMMON_TOKENS))
    words = {token[1:] for token in tokens if re.fullmatch(" [a-z]+", token)}
    words |= {word for word, count in counts.items() if count >= FEWEST_USES}
    words |= {use.word for use, _ in items}
    return {word: tokenizer.encode(f" {word}", add_special_tokens=False) for word in sorted(words)}


def encoder_units(bundle: Bundle, items: Sequence[Labelled]) -> tuple[str | list[str], Tensor]:
    """The sieve's characters or words, and for each the mean vector of its tokens."""
    tokenizer, encoder = load_masked_model(bundle.encoder)
    table = encoder.get_input_embeddings().weight.detach().float().cpu()
    forms = words_of(tokenizer, items) if bundle.constants.spaced else characters_of(tokenizer)
    vectors = torch.stack([table[numbers].mean(0) for numbers in forms.values()])
    vectors = nn.functional.normalize(vectors - vectors.mean(0))
    # Their leading components, partly evened out.
    _, spreads, axes = torch.linalg.svd(vectors, full_matrices=False)
    reduced = vectors @ axes[:COMPONENTS].T / spreads[:COMPONENTS] ** 0.5
    known = torch.cat([torch.zeros(UNKNOWN + 1, COMPONENTS), reduced / reduced.std()])
    return list(forms) if bundle.constants.spaced else "".join(forms), known


class UnitVectors(nn.Module):
    """The encoder's, transformed, so that what is learned of 嗓 carries over to 喉."""

    def __init__(self, known: Tensor) -> None:
        super().__init__()
        self.known, self.own = known, nn.Embedding(len(known), WIDTH)
        self.transform = nn.Linear(COMPONENTS, WIDTH)
        nn.init.zeros_(self.own.weight)

    def forward(self, codes: Tensor) -> Tensor:
        distinct, where = codes.unique(return_inverse=True)
        known = nn.functional.dropout(self.known[distinct], 0.1, self.training)
        return nn.functional.embedding(where, self.transform(known) + self.own(distinct))


def roughened(windows: Windows) -> Tensor:
    """Some characters hidden, and some sentences cut short, as the clauses of a treebank are."""
    codes, offsets = windows.codes, torch.arange(WINDOW) - BEFORE
    distance = torch.where(offsets < 0, -offsets, offsets - windows.lengths[:, None] + 1)
    hidden = (torch.rand(codes.shape) < HIDDEN_SHARE) & (distance > 0) & (codes != BEYOND)
    reach = torch.randint(7, 4 * BEFORE, (len(codes), 2))[:, (offsets >= 0).long()]
    return codes.masked_fill(hidden, UNKNOWN).masked_fill(distance > reach, BEYOND)


def loss_of(logits: Tensor, answers: Tensor, senses: Tensor) -> Tensor:
    """Of the answer, and again of whether it is synesthetic, since rounds are chosen by that."""
    columns = torch.arange(len(Answer))
    transfers = (columns < len(Modality)) & (columns != senses[:, None])
    same_side = transfers == transfers.gather(1, answers[:, None])
    side = logits.log_softmax(1).masked_fill(~same_side, -torch.inf).logsumexp(1)
    return nn.functional.cross_entropy(logits, answers) - side.mean()


def numbered(items: Sequence[Labelled]) -> Tensor:
    return torch.tensor([list(Answer).index(answer) for _, answer in items])


def teach(bundle: Bundle, items: Sequence[Labelled]) -> SieveNetwork:
    alphabet, known = encoder_units(bundle, items)
    lexicon = starter.lexicon_of(bundle)
    senses = {form: lexicon[word].modality for form, word in lexicon.spellings.headwords.items()}
    network, vectors = SieveNetwork(alphabet, senses, DROPOUT), UnitVectors(known)
    windows, answers = network.windows([use for use, _ in items]), numbered(items)
    weights = [*vectors.parameters(), *network.parameters()]
    optimiser = torch.optim.AdamW(weights, weight_decay=WEIGHT_DECAY, fused=True)
    steps = EPOCHS * math.ceil(len(items) / BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, steps, pct_start=0.1)
    for epoch in range(EPOCHS):
        print(f"Epoch {epoch + 1} of {EPOCHS}", flush=True)
        for rows in torch.randperm(len(items)).split(BATCH):
            batch = windows.take(rows)
            _, logits = network(vectors(roughened(batch)), batch)
            optimiser.zero_grad()
            loss_of(logits, answers[rows], batch.senses).backward()
            nn.utils.clip_grad_norm_(weights, 1)
            optimiser.step()
            schedule.step()
    network.characters.weight.data = vectors.eval()(torch.arange(len(known))).detach()
    return network.eval()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("teaching", type=Path)
    parser.add_argument("development", type=Path)
    parser.add_argument("--language", default="zh")
    options = parser.parse_args()
    language, bundle = options.language, bundle_for(options.language)
    real, dev = (read_labelled(path, language) for path in (options.teaching, options.development))
    torch.manual_seed(0)
    network = teach(bundle, [*real, *starter.to_learn(bundle)])
    logits = torch.from_numpy(network.read([use for use, _ in dev]).logits)
    temperature, _ = fit_temperature(logits, numbered(dev))
    for weights in network.answers.parameters():
        weights.data /= temperature
    network.save(bundle.sieve)
    seen = sorted(starter.open_sentences(bundle) | {starter.key_of(use.text) for use, _ in real})
    bundle.open_sentences.write_text("".join(f"{key}\n" for key in seen), encoding="ascii")
    scores = Sieve(language).scores(dev)
    print(f"Learned {len(real):,} real uses. On the development set: {scores}")


if __name__ == "__main__":
    main()
