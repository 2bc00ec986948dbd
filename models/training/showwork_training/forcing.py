"""Teacher forcing, one tree level of the whole batch at a time, and the losses on top of it."""

from typing import NamedTuple, cast

import torch
from torch import Tensor, nn

from .batches import NO_LABEL, Batch
from .config import OTHER_CONSTANT, RIGHT, UNKNOWNS
from .formulas import ranking_loss
from .layers import MASKED, masked_mean
from .model import Encoded, LogicSolver

# How often a constant is fed back as "other constant", the leaf that stands for any constant outside the vocabulary.
OTHER_CONSTANT_RATE = 0.03
RETRIEVER_WEIGHT = 0.5


class Outcome(NamedTuple):
    """Per problem."""

    loss: Tensor
    tree_right: Tensor  # Every node's likeliest token is an accepted one.
    formulas_right: Tensor
    refusal_right: Tensor


def subtree_vectors(model: LogicSolver, batch: Batch, encoded: Encoded) -> Tensor:
    symbols, tokens = model.config.symbols, batch.node_tokens
    if model.training:
        constant = (tokens >= model.config.operator_count + len(UNKNOWNS)) & (tokens < len(symbols))
        hidden = constant & (torch.rand_like(tokens, dtype=torch.float) < OTHER_CONSTANT_RATE)
        tokens = tokens.masked_fill(hidden, symbols.index(OTHER_CONSTANT))
    vectors = encoded.leaves.gather(1, tokens[..., None].expand(-1, -1, model.config.width)).flatten(0, 1).float()
    for nodes in batch.by_height:
        left, right = vectors[batch.lefts.take(nodes)], vectors[batch.rights.take(nodes)]
        vectors = vectors.index_copy(0, nodes, model.decoder.merge(tokens.take(nodes), left, right).float())
    return vectors


def force(model: LogicSolver, batch: Batch, encoded: Encoded) -> tuple[Tensor, Tensor, Tensor]:
    """Each node's goal and subtree vector [B * N, width], and its token's log-probabilities [B, N, tokens]."""
    decoder, (problems, width) = model.decoder, batch.node_tokens.shape
    quantities, keys = decoder.quantities(encoded.leaves)
    chosen = nn.functional.one_hot(batch.node_tokens, encoded.leaves.shape[1])[..., decoder.symbol_count :]
    used = (chosen.cumsum(1) - chosen).clamp(max=1).float()
    unused = masked_mean(quantities, (1 - used) * encoded.quantity_mask[:, None]).flatten(0, 1)
    subtrees = subtree_vectors(model, batch, encoded)

    goals = encoded.root.float().expand(-1, width, -1).flatten(0, 1)
    for depth, (nodes, slots) in enumerate(zip(batch.by_depth, batch.slots, strict=True)):
        parents, sides, rows = batch.parents.take(nodes), batch.sides.take(nodes), nodes // width
        operators = batch.node_tokens.take(parents) if depth else torch.zeros_like(nodes)
        siblings = subtrees[batch.lefts.take(parents)] * (sides == RIGHT)[:, None]
        level = decoder.subgoal(goals[parents], operators, sides, siblings, unused[nodes])
        queries = decoder.query(level)
        queries = queries.new_zeros(problems, int(slots.max()) + 1, decoder.width).index_put((rows, slots), queries)
        context = decoder.look(queries, encoded.memory, encoded.memory_mask)[rows, slots]
        goals = goals.index_copy(0, nodes, decoder.absorb(level, context).float())
    return goals, subtrees, decoder.choose(goals.unflatten(0, (problems, width)), keys, encoded.quantity_mask, used)


def fitting_scores(
    model: LogicSolver, batch: Batch, encoded: Encoded, goals: Tensor, subtrees: Tensor, keys: Tensor, nodes: Tensor
) -> Tensor:
    """Every formula's score at `nodes` [R, K], each row within one problem. Other operators' formulas are masked."""
    rows = nodes[:, 0] // batch.node_tokens.shape[1]
    left, other = subtrees[batch.lefts.take(nodes)], subtrees[batch.rights.take(nodes)]
    scores = model.scorer(goals[nodes], left, other, encoded.memory[rows], encoded.memory_mask[rows], keys).float()
    operators = model.formulas.operator_of
    fits = (operators == 0) | (operators == batch.node_tokens.take(nodes)[..., None] + 1)
    return cast(Tensor, scores.masked_fill(~fits, MASKED))


def score_formulas(
    model: LogicSolver, batch: Batch, encoded: Encoded, goals: Tensor, subtrees: Tensor, keys: Tensor
) -> tuple[Tensor, Tensor]:
    """Equations 3 and 12 for the problems that have formula labels, and whether all their labels were chosen."""
    labelled = batch.formulas != NO_LABEL
    loss, right = torch.zeros(len(labelled), device=goals.device), ~labelled.any(1)
    rows = labelled.any(1).nonzero()[:, 0]
    if not len(rows):
        return loss, right
    columns = labelled[rows].int().argsort(dim=1, descending=True, stable=True)[:, : int(labelled.sum(1).max())]
    nodes = rows[:, None] * labelled.shape[1] + columns
    labels = batch.formulas.take(nodes)
    scores = fitting_scores(model, batch, encoded, goals, subtrees, keys, nodes)
    choosing = nn.functional.cross_entropy(scores.transpose(1, 2), labels, ignore_index=NO_LABEL, reduction="none")

    used = torch.zeros_like(encoded.retrieval[rows], dtype=torch.bool).scatter(1, labels.clamp(min=0), True)
    used[:, 0] = False
    retrieving = ranking_loss(encoded.retrieval[rows].float(), used)
    all_right = ((scores.argmax(-1) == labels) | (labels == NO_LABEL)).all(1)
    return loss.index_copy(0, rows, choosing.sum(1) + RETRIEVER_WEIGHT * retrieving), right.index_copy(
        0, rows, all_right
    )


def run_batch(model: LogicSolver, batch: Batch) -> Outcome:
    formulas = model.formulas()
    encoded = model.encode(batch.tokens, batch.mask, batch.positions, batch.features, formulas)
    goals, subtrees, log_probabilities = force(model, batch, encoded)

    # Equation 6, summed over every token that has the right value: the data does not say which of two 2s is meant.
    real = batch.accepted.any(-1)
    decoding = -(log_probabilities.masked_fill(~batch.accepted, MASKED).logsumexp(-1) * real).sum(1)
    hits = batch.accepted.gather(-1, log_probabilities.argmax(-1, keepdim=True))[..., 0]
    explaining, formulas_right = score_formulas(model, batch, encoded, goals, subtrees, formulas.scoring_keys)
    refusing = nn.functional.cross_entropy(encoded.refusal.float(), batch.refusal, reduction="none")
    rounding = nn.functional.cross_entropy(
        encoded.rounding.float(), batch.rounding, ignore_index=NO_LABEL, reduction="none"
    )
    return Outcome(
        decoding + explaining + refusing + rounding,
        (hits | ~real).all(1),
        formulas_right,
        encoded.refusal.argmax(1) == batch.refusal,
    )
