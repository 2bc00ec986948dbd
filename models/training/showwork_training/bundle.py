"""Writes a model as a bundle, and reads one back to train on. docs/bundle.md describes the format."""

import copy
import hashlib
import json
from dataclasses import asdict
from pathlib import Path

import safetensors.torch
from tokenizers import Tokenizer

from . import graphs, linking, weights
from .checkpoint import Trained
from .config import Config
from .corpus import QUANTITY_MARK
from .errors import InputError, read_versioned
from .model import LogicSolver

FORMAT_VERSION = 1
MANIFEST, TOKENIZER, WEIGHTS = "manifest.json", "tokenizer.json", "weights.safetensors"


def write(trained: Trained, folder: Path) -> None:
    model = copy.deepcopy(trained.model).cpu().eval()
    stored = weights.quantise(model.state_dict())
    # The formula vectors come from the stored weights, so that exporting a bundle again gives the same bundle.
    model.load_state_dict(weights.dequantise(stored))
    stored |= graphs.derived(model)
    files = {TOKENIZER: trained.tokenizer.to_str().encode(), WEIGHTS: safetensors.torch.save(stored)}
    locations = weights.locations(files[WEIGHTS])
    for name, traced in graphs.trace_all(model).items():
        for precision in ("int8", "float"):
            files[f"{name}.{precision}.onnx"] = linking.link(traced, stored, locations, WEIGHTS, precision == "int8")

    checksums = {name: hashlib.sha256(content).hexdigest() for name, content in sorted(files.items())}
    architecture = asdict(model.config)
    manifest = {
        "format_version": FORMAT_VERSION,
        "id": f"logic-{checksums[WEIGHTS][:12]}",
        "reader_version": trained.reader_version,
        "files": checksums,
        "quantity_token": trained.tokenizer.token_to_id(QUANTITY_MARK),
        "max_tokens": model.config.positions,
        "calibration": None,
        "training": {"sources": trained.sources, "problems_seen": trained.problems_seen},
        **{name: architecture.pop(name) for name in ("symbols", "refusals", "formulas")},
        "architecture": architecture,
    }
    folder.mkdir(parents=True, exist_ok=True)
    # The manifest goes last: until it is there, its checksums show a half-written bundle for what it is.
    for name, content in (files | {MANIFEST: f"{json.dumps(manifest, indent=2)}\n".encode()}).items():
        (folder / name).write_bytes(content)


def read(folder: Path) -> Trained:
    manifest = read_versioned(folder / MANIFEST, FORMAT_VERSION)

    def checked(name: str) -> bytes:
        try:
            content = (folder / name).read_bytes()
        except OSError as error:
            raise InputError(f"{folder / name}: {error.strerror}") from error
        if hashlib.sha256(content).hexdigest() != manifest["files"][name]:
            raise InputError(f"{folder / name}: damaged, since its checksum is not the manifest's")
        return content

    try:
        inventories = {name: manifest[name] for name in ("symbols", "refusals", "formulas")}
        model = LogicSolver(Config(**manifest["architecture"], **inventories))
        state = weights.dequantise(safetensors.torch.load(checked(WEIGHTS)))
        model.load_state_dict({name: tensor for name, tensor in state.items() if not name.startswith(graphs.DERIVED)})
        tokenizer = Tokenizer.from_str(checked(TOKENIZER).decode())
        return Trained(model, tokenizer, manifest["reader_version"], **manifest["training"])
    except (KeyError, TypeError, RuntimeError) as error:
        raise InputError(f"{folder / MANIFEST}: not a bundle that this trainer wrote ({error!r})") from error
