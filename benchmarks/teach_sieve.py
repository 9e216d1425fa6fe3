"""Build the bundled sieve, in about ten minutes of one processor core.

python benchmarks/teach_sieve.py teaching.jsonl development.jsonl

open_texts.py writes the two files. The sieve learns the answers of the first and of the starter
set. The second corrects its over-confidence. Run fit_head_start.py afterwards.
"""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path

import torch
from open_texts import read_labelled
from torch import Tensor, nn

from synesth_corpus.corpus.lexicon import default_lexicon
from synesth_corpus.corpus.scheme import Answer, Modality
from synesth_corpus.model import starter
from synesth_corpus.model.finetuning.fitting import fit_temperature
from synesth_corpus.model.masked import load_masked_model
from synesth_corpus.model.metrics.scoring import Labelled
from synesth_corpus.model.quick.encoder import DEFAULT_ENCODER
from synesth_corpus.model.sieve.model import SIEVE_FILE, Sieve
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

# These were chosen on development.jsonl.
EPOCHS, BATCH, LEARNING_RATE, DROPOUT, WEIGHT_DECAY = 18, 128, 3e-3, 0.5, 0.5
COMPONENTS, HIDDEN_SHARE = 384, 0.08


def encoder_characters() -> tuple[str, Tensor]:
    """Every character that the encoder knows, and the mean vector of those that fold into each."""
    tokenizer, encoder = load_masked_model(DEFAULT_ENCODER)
    table = encoder.get_input_embeddings().weight.detach().float().cpu()
    forms: dict[str, list[int]] = {}
    for token, number in sorted(tokenizer.get_vocab().items()):
        if len(token) == 1:
            forms.setdefault(folded(token), []).append(number)
    vectors = torch.stack([table[numbers].mean(0) for numbers in forms.values()])
    vectors = nn.functional.normalize(vectors - vectors.mean(0))
    # Their leading components, partly evened out.
    _, spreads, axes = torch.linalg.svd(vectors, full_matrices=False)
    reduced = vectors @ axes[:COMPONENTS].T / spreads[:COMPONENTS] ** 0.5
    return "".join(forms), torch.cat(
        [torch.zeros(UNKNOWN + 1, COMPONENTS), reduced / reduced.std()]
    )


class CharacterVectors(nn.Module):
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


def teach(items: Sequence[Labelled]) -> SieveNetwork:
    alphabet, known = encoder_characters()
    lexicon = default_lexicon()
    senses = {form: lexicon[word].modality for form, word in lexicon.spellings.headwords.items()}
    network, vectors = SieveNetwork(alphabet, senses, DROPOUT), CharacterVectors(known)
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
    options = parser.parse_args()
    real, dev = read_labelled(options.teaching), read_labelled(options.development)
    torch.manual_seed(0)
    network = teach([*real, *starter.to_learn()])
    logits = torch.from_numpy(network.read([use for use, _ in dev]).logits)
    temperature, _ = fit_temperature(logits, numbered(dev))
    for weights in network.answers.parameters():
        weights.data /= temperature
    network.save(SIEVE_FILE)
    seen = sorted(starter.open_sentences() | {starter.key_of(use.text) for use, _ in real})
    starter.OPEN_SENTENCES.write_text("".join(f"{key}\n" for key in seen), encoding="ascii")
    print(f"Learned {len(real):,} real uses. On the development set: {Sieve().scores(dev)}")


if __name__ == "__main__":
    main()
