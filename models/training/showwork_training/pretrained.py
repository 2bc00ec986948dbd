"""A new model: from a pretrained BERT, or tiny and random for tests."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor

from . import vocabulary
from .config import Config
from .corpus import Corpus
from .encoder import Encoder
from .errors import InputError
from .model import LogicSolver
from .recipe import Recipe

TINY = "tiny"
FILES = ["config.json", "model.safetensors", "tokenizer.json"]
LAYER_PARTS = {
    "query_key_value": ["attention.self.query", "attention.self.key", "attention.self.value"],
    "attended": ["attention.output.dense"],
    "attention_norm": ["attention.output.LayerNorm"],
    "expand": ["intermediate.dense"],
    "contract": ["output.dense"],
    "output_norm": ["output.LayerNorm"],
}


def load_encoder(encoder: Encoder, weights: dict[str, Tensor], rows: list[int]) -> None:
    state = {
        "words.rows": weights["embeddings.word_embeddings.weight"][rows],
        "positions.rows": weights["embeddings.position_embeddings.weight"]
        + weights["embeddings.token_type_embeddings.weight"][0],
        "norm.weight": weights["embeddings.LayerNorm.weight"],
        "norm.bias": weights["embeddings.LayerNorm.bias"],
    }
    for layer in range(len(encoder.layers)):
        for ours, theirs in LAYER_PARTS.items():
            weight, bias = (
                torch.cat([weights[f"encoder.layer.{layer}.{name}.{part}"] for name in theirs])
                for part in ("weight", "bias")
            )
            name, value = ("weight", weight) if ours.endswith("norm") else ("matrix", weight.t())
            state |= {f"layers.{layer}.{ours}.{name}": value, f"layers.{layer}.{ours}.bias": bias}
    encoder.load_state_dict(encoder.state_dict() | state)


@torch.no_grad()
def describe_formulas(encoder: Encoder, tokenizer: Tokenizer, corpus: Corpus, languages: Sequence[str]) -> Tensor:
    """Per formula, the mean encoder state of each role's name, averaged over the languages."""
    vectors = {}
    for name in {name for formula in corpus.formulas for language in languages for name in formula.roles[language]}:
        tokens = torch.tensor([tokenizer.encode(name).ids])
        no_quantity = torch.zeros(1, 1, len(corpus.features), dtype=torch.long), torch.zeros(1, 1, tokens.shape[1])
        vectors[name] = encoder.run(encoder.embed(tokens, *no_quantity), torch.ones(tokens.shape), slice(None))[0].mean(
            0
        )
    text = torch.stack(
        [
            torch.stack(
                [torch.cat([vectors[name] for name in formula.roles[language]]) for language in languages]
            ).mean(0)
            for formula in corpus.formulas
        ]
    )
    text = text - text.mean(0)
    return text / text.std()


def new_model(corpus: Corpus, recipe: Recipe) -> tuple[LogicSolver, Tokenizer]:
    name, layers, languages = recipe.encoder, recipe.layers, recipe.languages
    texts = [example.masked for example in corpus.train]
    texts += [name for formula in corpus.formulas for language in languages for name in formula.roles[language]]
    tiny = Config(
        encoder=name,
        vocabulary=0,
        positions=512,
        width=32,
        heads=2,
        inner_width=64,
        layers=layers,
        retriever_layers=2 * layers // 3,
        prompts=recipe.prompts,
        random_prompts=recipe.random_prompts,
        **corpus.inventories(),
    )
    if name == TINY:
        tokenizer = vocabulary.by_character(texts)
        model = LogicSolver(replace(tiny, vocabulary=tokenizer.get_vocab_size()))
        model.formulas.text.copy_(describe_formulas(model.encoder, tokenizer, corpus, recipe.languages))
        return model, tokenizer

    try:
        files = {file: Path(name, file) if Path(name).is_dir() else Path(hf_hub_download(name, file)) for file in FILES}
        shape = json.loads(files["config.json"].read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise InputError(f"cannot load the encoder {name}: {error}") from error
    if layers > shape["num_hidden_layers"]:
        raise InputError(f"{name} has {shape['num_hidden_layers']} layers, not {layers}")
    tokenizer, rows = vocabulary.prune(files["tokenizer.json"].read_text(encoding="utf-8"), texts)
    config = replace(
        tiny,
        vocabulary=len(rows),
        positions=shape["max_position_embeddings"],
        width=shape["hidden_size"],
        heads=shape["num_attention_heads"],
        inner_width=shape["intermediate_size"],
    )
    weights = load_file(files["model.safetensors"])
    model, whole = LogicSolver(config), Encoder(replace(config, layers=shape["num_hidden_layers"]))
    load_encoder(model.encoder, weights, rows)
    load_encoder(whole, weights, rows)
    model.formulas.text.copy_(describe_formulas(whole, tokenizer, corpus, recipe.languages))
    return model, tokenizer
