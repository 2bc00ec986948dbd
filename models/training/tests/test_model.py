"""The model's parts, on the tiny version-1 bundle."""

import random
from dataclasses import replace

import pytest
import torch
from conftest import ROOT

from showwork_training import bundle, spreading, weights
from showwork_training.batches import Batcher
from showwork_training.corpus import SPREAD_FILE, read_corpus, with_spread_labels
from showwork_training.forcing import force, run_batch
from showwork_training.formulas import ranking_loss
from showwork_training.growth import fit_to_corpus
from showwork_training.sampling import either_order
from showwork_training.search import Hypothesis, Search


@pytest.fixture
def trained():
    return bundle.read(ROOT / "tests/fixtures/bundle-v1")


@pytest.fixture
def corpus():
    return read_corpus(ROOT / "tests/fixtures/corpus-v1")


def test_the_ranking_loss_wants_used_formulas_high():
    used = torch.tensor([[True, False]])
    assert ranking_loss(torch.tensor([[8.0, -8.0]]), used) < 0.01
    assert ranking_loss(torch.tensor([[-8.0, 8.0]]), used) > 15


@torch.no_grad()
def test_forcing_a_batch_by_levels_equals_decoding_node_by_node(trained, corpus):
    search = Search(trained.model, trained.tokenizer)

    def encode(items):
        batch = search.batcher.batch(items)
        return batch, trained.model.encode(batch.tokens, batch.mask, batch.positions, batch.features, search.formulas)

    items = [search.batcher.item(example) for example in corpus.train]
    forced = force(trained.model, *encode(items))[2]
    for row, item in enumerate(items):
        encoded, hypothesis = encode([item])[1], Hypothesis(0.0, (), ())
        for column, node in enumerate(item.nodes):
            goals, scores = search.step([hypothesis], encoded)
            torch.testing.assert_close(scores[0], forced[row, column, : scores.shape[1]], atol=1e-3, rtol=1e-4)
            hypothesis = search.extend(hypothesis, node.token, 0.0, goals[0], encoded.leaves[0])


@pytest.mark.parametrize("labelled", [True, False])
def test_only_labelled_problems_train_the_retriever_and_scorer(trained, corpus, labelled):
    example = replace(corpus.train[0], formulas=["change.change", None, None] if labelled else None)
    batcher = Batcher(trained.model.config, trained.tokenizer)
    run_batch(trained.model, batcher.batch([batcher.item(example)])).loss.sum().backward()
    model = trained.model
    assert model.decoder.query.matrix.grad.any()
    assert model.formulas.prompt.matrix.grad.any()
    assert [part.query.matrix.grad is not None for part in (model.retriever, model.scorer)] == [labelled] * 2


@pytest.mark.parametrize(
    ("operator", "formula", "orders"), [("+", None, 2), ("-", None, 1), ("*", "travel.distance", 1)]
)
def test_operands_change_places_only_where_nothing_fixes_their_order(trained, corpus, operator, formula, orders):
    prefix = [operator, "N0", "N1"]
    example = replace(corpus.train[0], prefix=prefix, accepted=[[t] for t in prefix], formulas=[formula, None, None])
    item, rng = Batcher(trained.model.config, trained.tokenizer).item(example), random.Random(0)
    drawn = [either_order(item, rng).nodes for _ in range(20)]
    assert len({(left.token, right.token) for _, left, right in drawn}) == orders
    assert all(len(left.accepted) == orders and right.accepted == [right.token] for _, left, right in drawn)


@pytest.mark.parametrize(("prior", "labels"), [(100.0, ["change.change", None, None]), (-100.0, None)])
def test_labels_spread_only_where_the_scorer_is_sure_of_a_formula(trained, corpus, tmp_path, prior, labels):
    example = replace(corpus.train[0], source="math23k", formulas=None)
    trained.model.scorer.prior.data[:] = 0
    trained.model.scorer.prior.data[trained.model.config.formulas.index("change.change")] = prior
    trained.model.scorer.prior.data[0] = 50
    assert spreading.spread(trained, replace(corpus, train=[example]), tmp_path) == (int(bool(labels)), 1)
    assert with_spread_labels([example], tmp_path / SPREAD_FILE)[0].formulas == labels


def test_a_model_keeps_what_it_learned_when_the_corpus_gains_a_constant_and_a_formula(trained, corpus):
    before = trained.model
    symbols = [*corpus.symbols[:-1], "17", corpus.symbols[-1]]
    formulas = [corpus.formulas[0], replace(corpus.formulas[1], id="new.form", relation="new"), *corpus.formulas[1:]]
    assert not fit_to_corpus(trained, corpus)
    assert fit_to_corpus(trained, replace(corpus, symbols=symbols, formulas=formulas))
    assert torch.equal(trained.model.decoder.symbols.rows[-1], before.decoder.symbols.rows[-1])
    torch.testing.assert_close(trained.model.formulas().prompts[2:], before.formulas().prompts[1:])


def test_no_pair_of_int8_weights_can_overflow_sixteen_bits():
    matrix = torch.randn(64, 500, generator=torch.Generator().manual_seed(0))
    stored = weights.quantise({"layer.matrix": matrix})
    steps = stored["layer.matrix"].int()
    assert 255 * (steps[0::2] + steps[1::2]).abs().max() < 2**15
    again = weights.quantise(weights.dequantise(stored))
    assert all(torch.equal(again[name], tensor) for name, tensor in stored.items())
