"""Prepare, train, export and solve, with the real binary."""

import json
import re
import shutil
import subprocess
import urllib.request
from statistics import mean

import pytest
import torch
from conftest import BINARY, NAMES, ROOT, STORIES, showwork

from showwork_training import bundle, checkpoint
from showwork_training.__main__ import main
from showwork_training.corpus import read_corpus
from showwork_training.errors import InputError


@pytest.mark.parametrize("precision", ["int8", "float"])
def test_the_binary_solves_what_the_model_learned(work, precision):
    for story, (_, answer) in STORIES.items():
        flags = ["--json", "--model", work / "run/bundle", "--precision", precision]
        assert json.loads(showwork("solve", *flags, story.format(NAMES[0])))["answers"][0]["exact"] == str(answer)


def test_rust_and_pytorch_pick_the_same_expressions(work, capsys):
    flags = ["--model", work / "run/bundle", "--precision", "float", "--predictions", work / "rust.jsonl"]
    showwork("eval", work / "data", "--split", "train", *flags)
    rust = {row["id"]: row["likeliest"] for row in map(json.loads, (work / "rust.jsonl").read_text().splitlines())}
    rows = [line for line in (work / "corpus/train.jsonl").read_text().splitlines() if '"mawps"' in line]
    (work / "problems.jsonl").write_text("\n".join(rows))
    main(["predict", str(work / "run/bundle"), str(work / "problems.jsonl")])
    pytorch = {row["id"]: row["prefix"] for row in map(json.loads, capsys.readouterr().out.splitlines())}
    assert len(pytorch) > 30
    assert pytorch == rust


def test_calibrating_matches_confidence_to_accuracy_and_keeps_the_bundle_whole(work, tmp_path):
    copy = shutil.copytree(work / "run/bundle", tmp_path / "bundle")
    showwork("calibrate", work / "data", "--model", copy)
    before, after = (json.loads((folder / "manifest.json").read_text()) for folder in (work / "run/bundle", copy))
    assert after | {"networks": [after["networks"][0] | {"calibration": None}]} == before
    # Most dev stories are unlike the three that it learned, and unfitted it is sure of many wrong answers.
    showwork("eval", work / "data", "--split", "dev", "--model", copy, "--predictions", tmp_path / "dev.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "dev.jsonl").read_text().splitlines()]
    confidence = mean(row["reply"]["confidence"] or 0 for row in rows)
    assert confidence == pytest.approx(mean(row["right"] for row in rows), abs=0.05)


def test_an_export_with_data_refits_both_engines(work, tmp_path, monkeypatch):
    monkeypatch.setenv("SHOWWORK_BIN", str(BINARY))
    main(["export", str(work / "run"), str(tmp_path), "--data", str(work / "data")])
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    assert "templates.bin" in manifest["files"]
    assert all(manifest["networks"][0]["calibration"][name] for name in ("weights", "template_weights", "auto_weights"))


def test_a_model_with_another_encoder_width_and_tokenizer_is_served_unchanged(work):
    folder = work / "run/bundle"
    ours, shipped = (bundle.read_manifest(f) for f in (folder, ROOT / "models/default"))
    shapes = [manifest["networks"][0]["architecture"] for manifest in (ours, shipped)]
    assert all(shapes[0][key] != shapes[1][key] for key in ("encoder", "width", "vocabulary"))
    assert "is sound" in showwork("check-model", folder)
    with subprocess.Popen([BINARY, "serve", "--port", "0", "--model", folder], stderr=subprocess.PIPE) as server:
        try:
            url = next(filter(None, (re.search(rb"listening on (\S+)", line) for line in server.stderr)))[1].decode()
            body = json.dumps({"problem": next(iter(STORIES)).format(NAMES[0])}).encode()
            request = urllib.request.Request(f"{url}/v1/solve", body, {"content-type": "application/json"})
            reply = json.load(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request))
        finally:
            server.kill()
    assert (reply["model"], reply["infix"]) == (ours["id"], "9 - 4")


def test_a_bundle_round_trips_without_loss(work, tmp_path):
    """Every trained tensor comes back to within int8's step, and exporting again changes no byte."""
    trained, restored = checkpoint.load(work / "run")[0], bundle.read(work / "run/bundle")
    original, returned = trained.model.state_dict(), restored.model.state_dict()
    assert original.keys() == returned.keys()
    for name, tensor in original.items():
        assert (tensor - returned[name]).abs().max() <= tensor.abs().max() / 60, name
    bundle.write(restored, tmp_path)
    assert (tmp_path / "manifest.json").read_text() == (work / "run/bundle/manifest.json").read_text()


def test_a_stage_resumes_and_the_next_starts_from_its_bundle(work, tmp_path):
    before = bundle.read(work / "run/bundle").problems_seen
    stage = ["train", str(work / "corpus"), str(tmp_path), "--start", str(work / "run/bundle"), "--batch-size", "4"]
    main([*stage, "--steps", "2"])
    main([*stage, "--steps", "3"])
    trained, progress = checkpoint.load(tmp_path)
    assert (progress.steps, trained.problems_seen) == (3, before + 12)
    assert progress.optimiser[0]["step"] == 3


def test_version_1_files_open():
    assert bundle.read(ROOT / "tests/fixtures/bundle-v1").model.config.width == 32
    assert read_corpus(ROOT / "tests/fixtures/corpus-v1").train[0].prefix == ["-", "N0", "N1"]


def test_a_version_1_bundle_grows_into_todays_corpus(work, tmp_path):
    start = ROOT / "tests/fixtures/bundle-v1"
    main(["train", str(work / "corpus"), str(tmp_path), "--start", str(start), "--steps", "1", "--batch-size", "2"])
    config = bundle.read(tmp_path / "bundle").model.config
    assert "gcd" in config.symbols
    assert "dimension" in config.features
    reply = json.loads(showwork("solve", "--json", "--model", tmp_path / "bundle", next(iter(STORIES)).format("Bo")))
    assert reply["infix"] == "9 - 4"


def test_an_export_replaces_one_language_and_keeps_the_other(work, tmp_path):
    copy = shutil.copytree(ROOT / "tests/fixtures/bundle-v1", tmp_path / "bundle")
    main(["export", str(work / "run"), str(copy), "--language", "en"])
    assert [(n["languages"], n["folder"]) for n in bundle.read_manifest(copy)["networks"]] == [
        (["zh"], ""),
        (["en"], "en"),
    ]
    assert "is sound" in showwork("check-model", copy)


def test_a_version_1_checkpoint_opens(work, tmp_path):
    """It is today's without the fields that format 2 added."""
    trained = bundle.read(ROOT / "tests/fixtures/bundle-v1")
    checkpoint.save(tmp_path, trained, checkpoint.Progress(steps=7))
    state = torch.load(tmp_path / checkpoint.FILE)
    del state["languages"], state["config"]["features"]
    torch.save(state | {"format_version": 1}, tmp_path / checkpoint.FILE)
    opened, progress = checkpoint.load(tmp_path)
    assert (opened.languages, opened.model.config, progress.steps) == (["zh", "en"], trained.model.config, 7)


def test_damaged_and_newer_files_are_named(work, tmp_path):
    copy = shutil.copytree(work / "run/bundle", tmp_path / "bundle")
    (copy / "zh-en/weights.safetensors").write_bytes(b"half")
    with pytest.raises(InputError, match=r"weights\.safetensors: damaged"):
        bundle.read(copy)
    (tmp_path / "corpus.json").write_text('{"format_version": 99}')
    with pytest.raises(InputError, match=r"corpus\.json: format version 99 is newer"):
        read_corpus(tmp_path)
