"""Writes a network into a bundle, and reads one back to train on. docs/bundle.md describes the format."""

import copy
import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import safetensors.torch
from tokenizers import Tokenizer

from . import graphs, linking, weights
from .checkpoint import Trained
from .config import BASIC_FEATURES, LANGUAGES, Config
from .corpus import QUANTITY_MARK
from .errors import InputError, read_versioned
from .model import LogicSolver

FORMAT_VERSION = 2
MANIFEST, TOKENIZER, WEIGHTS, TEMPLATES = "manifest.json", "tokenizer.json", "weights.safetensors", "templates.bin"
INVENTORIES = ("symbols", "refusals", "formulas")


def network_files(trained: Trained) -> dict[str, bytes]:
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
    return files


def describe(trained: Trained, files: dict[str, bytes]) -> dict[str, Any]:
    """The network's entry in the manifest."""
    architecture = asdict(trained.model.config)
    return {
        "languages": trained.languages,
        "folder": "-".join(trained.languages),
        "reader_version": trained.reader_version,
        "files": {name: hashlib.sha256(content).hexdigest() for name, content in sorted(files.items())},
        "quantity_token": trained.tokenizer.token_to_id(QUANTITY_MARK),
        "max_tokens": trained.model.config.positions,
        "int8_pairs_fit": True,
        "calibration": None,
        "training": {"sources": trained.sources, "problems_seen": trained.problems_seen},
        "features": list(architecture["features"]),
        **{name: architecture.pop(name) for name in INVENTORIES},
        "architecture": architecture,
    }


def read_manifest(folder: Path) -> dict[str, Any]:
    """In format 2. Format 1 is one network for both languages, whose files lie beside the manifest."""
    manifest = read_versioned(folder / MANIFEST, FORMAT_VERSION)
    if manifest["format_version"] > 1:
        return manifest
    files = dict(manifest.get("files", {}))
    shared = {TEMPLATES: files.pop(TEMPLATES)} if TEMPLATES in files else {}
    network = {name: value for name, value in manifest.items() if name not in ("format_version", "id")}
    added = {"languages": list(LANGUAGES), "folder": "", "files": files, "features": list(BASIC_FEATURES)}
    return {"files": shared, "networks": [network | added]}


def write(trained: Trained, folder: Path) -> None:
    """A bundle that is already in `folder` keeps its templates, and its networks for the other languages."""
    files = network_files(trained)
    own = describe(trained, files)
    earlier = read_manifest(folder) if (folder / MANIFEST).exists() else {"files": {}, "networks": []}
    networks, unused = [own], []
    for network in earlier["networks"]:
        if languages := [language for language in network["languages"] if language not in trained.languages]:
            networks.append(network | {"languages": languages})
        elif network["folder"] != own["folder"]:
            unused += [folder / network["folder"] / name for name in network["files"]]
    networks.sort(key=lambda network: LANGUAGES.index(network["languages"][0]))
    digest = hashlib.sha256("".join(network["files"][WEIGHTS] for network in networks).encode()).hexdigest()
    manifest = {"format_version": FORMAT_VERSION, "id": f"logic-{digest[:12]}", "files": earlier["files"]}

    (folder / own["folder"]).mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / own["folder"] / name).write_bytes(content)
    # The manifest goes last: until it is there, its checksums show a half-written bundle for what it is.
    (folder / MANIFEST).write_text(f"{json.dumps(manifest | {'networks': networks}, indent=2)}\n", encoding="utf-8")
    for path in unused:
        path.unlink(missing_ok=True)


def read_checked(path: Path, checksum: str) -> bytes:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if hashlib.sha256(content).hexdigest() != checksum:
        raise InputError(f"{path}: damaged, since its checksum is not the manifest's")
    return content


def read(folder: Path, language: str | None = None) -> Trained:
    """The network for `language`, which a bundle of several needs."""
    try:
        networks = [n for n in read_manifest(folder)["networks"] if language is None or language in n["languages"]]
        if len(networks) != 1:
            cause = f"it has no network for {language}" if language else "choose one of its networks with --language"
            raise InputError(f"{folder}: {cause}")
        network = networks[0]
        stored, tokenizer = (
            read_checked(folder / network["folder"] / name, network["files"][name]) for name in (WEIGHTS, TOKENIZER)
        )
        model = LogicSolver(Config(**network["architecture"], **{name: network[name] for name in INVENTORIES}))
        state = weights.dequantise(safetensors.torch.load(stored))
        model.load_state_dict({name: tensor for name, tensor in state.items() if not name.startswith(graphs.DERIVED)})
        known = network["training"] | {name: network[name] for name in ("reader_version", "languages")}
        return Trained(model, Tokenizer.from_str(tokenizer.decode()), **known)
    except (KeyError, TypeError, RuntimeError) as error:
        raise InputError(f"{folder / MANIFEST}: not a bundle that this trainer wrote ({error!r})") from error
