import json
import os
import subprocess
from pathlib import Path

import pytest
import torch

from showwork_training.__main__ import main

ROOT = Path(__file__).parents[3]
BINARY = os.environ.get("SHOWWORK_BIN", ROOT / "target/debug/showwork")
NAMES = ["Bo", "Al", "Jo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Kit", "Lu", "Max", "Ned", "Oz", "Pia"]
STORIES = {
    "{} has 9 figs and eats 4. How many are left?": ("x=9-4", 5),
    "{} buys 6 bags of 7 nuts and 13 more. How many nuts?": ("x=6*7+13", 55),
    "The sum of twice a number and the number is 18, says {}. Find it.": ("2*x+x=18", 6),
}

# The models are tiny, and threads that wait for each other stall on a busy machine.
torch.set_num_threads(1)


def showwork(*arguments):
    return subprocess.run([BINARY, *map(str, arguments)], check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="session")
def work(tmp_path_factory):
    """A folder with a small model-written data set in MAWPS's layout, its corpus, and a tiny model's finished run."""
    folder = tmp_path_factory.mktemp("work")
    rows = [
        {"iIndex": f"{name}{answer}", "sQuestion": story.format(name), "lEquations": [equation], "lSolutions": [answer]}
        for story, (equation, answer) in STORIES.items()
        for name in NAMES
    ]
    (folder / "data/mawps").mkdir(parents=True)
    (folder / "data/mawps/AllWithEquations.json").write_text(json.dumps(rows))
    showwork("prepare", folder / "data", folder / "corpus", "--draws", 0)
    options = "--encoder tiny --layers 2 --steps 220 --batch-size 8 --encoder-rate 5e-3 --head-rate 5e-3 --dev-points 2"
    weights = "--weight refusals=0 --weight damaged=0 --weight variations=0"
    main(["train", str(folder / "corpus"), str(folder / "run"), *options.split(), *weights.split()])
    return folder
