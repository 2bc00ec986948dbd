"""Carries a trained model over to a corpus whose operators, formulas, constants, features or refusals have changed."""

from dataclasses import replace

from .checkpoint import Trained
from .config import Config
from .corpus import Corpus
from .model import LogicSolver

FORMULA_TENSORS = ["formulas.text", "formulas.relations.rows", "formulas.forms.rows", "retriever.prior", "scorer.prior"]
# A new symbol starts out unlikely, so that it does not upset what the model knows.
NEW_SYMBOL_BIAS = -4.0


def indexed(config: Config) -> dict[str, tuple[int, list[str]]]:
    """The tensors that have an entry per item of a list in the configuration: along which axis, and the items."""
    operators = config.symbols[: config.operator_count]
    return {
        "decoder.symbols.rows": (0, config.symbols),
        "decoder.symbol_scores.matrix": (1, config.symbols),
        "decoder.symbol_scores.bias": (0, config.symbols),
        "decoder.split_shift.rows": (0, [f"{side} {operator}" for side in range(3) for operator in operators]),
        "decoder.merge_shift.rows": (0, operators),
        "formulas.operators.rows": (0, ["any", *operators]),
        "refusal.matrix": (1, config.refusals),
        "refusal.bias": (0, config.refusals),
    } | dict.fromkeys(FORMULA_TENSORS, (0, config.formulas))


def fit_to_corpus(trained: Trained, corpus: Corpus) -> bool:
    """Keeps what was learned for every item that both know. Returns whether the model changed."""
    old = trained.model.config
    new = replace(old, **corpus.inventories())
    if new == old:
        return False
    model, learned = LogicSolver(new), trained.model.state_dict()
    # A new formula starts from the mean text vector, which is zero, and learns through its own rows.
    model.formulas.text.zero_()
    model.decoder.symbol_scores.bias.data.fill_(NEW_SYMBOL_BIAS)
    before, after = indexed(old), indexed(new)
    for name, tensor in model.state_dict().items():
        if name in after:
            axis, items = after[name]
            known = dict(zip(before[name][1], learned[name].unbind(axis), strict=False))
            for item, entry in zip(items, tensor.unbind(axis), strict=False):
                entry.copy_(known.get(item, entry))
        elif name in learned:
            # A feature may have gained values, which go at its table's end.
            tensor[: len(learned[name])] = learned[name]
    trained.model = model
    return True
