"""Carries a trained model over to a corpus whose formulas, constants or refusal reasons have changed."""

from dataclasses import replace

from .checkpoint import Trained
from .corpus import Corpus
from .model import LogicSolver

# The tensors that have an entry per item of a list in the configuration, and along which axis.
INDEXED = {
    "symbols": {"decoder.symbols.rows": 0, "decoder.symbol_scores.matrix": 1, "decoder.symbol_scores.bias": 0},
    "refusals": {"refusal.matrix": 1, "refusal.bias": 0},
    "formulas": dict.fromkeys(
        ["formulas.text", "formulas.relations.rows", "formulas.forms.rows", "retriever.prior", "scorer.prior"], 0
    ),
}


def fit_to_corpus(trained: Trained, corpus: Corpus) -> bool:
    """Keeps what was learned for every item that both know. Returns whether the model changed."""
    old = trained.model.config
    new = replace(old, **corpus.inventories())
    if new == old:
        return False
    model, state = LogicSolver(new), trained.model.state_dict()
    # A new formula starts from the mean text vector, which is zero, and learns through its own rows.
    model.formulas.text.zero_()
    fresh = model.state_dict()
    for inventory, tensors in INDEXED.items():
        before = {item: index for index, item in enumerate(getattr(old, inventory))}
        for name, axis in tensors.items():
            for index, item in enumerate(getattr(new, inventory)):
                if item in before:
                    fresh[name].select(axis, index).copy_(state[name].select(axis, before[item]))
            state[name] = fresh[name]
    model.load_state_dict(state)
    trained.model = model
    return True
