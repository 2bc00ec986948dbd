"""Clients that the usual generators make from openapi.yaml."""

import importlib
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
import yaml

SPEC_FILE = Path(__file__).parents[2] / "openapi.yaml"
PATHS = yaml.safe_load(SPEC_FILE.read_text(encoding="utf-8"))["paths"]
VAN = "A van drives 55 km an hour for 4 hours. How far does it go?"
PACKAGE = "showwork_client"


@pytest.fixture(scope="module")
def package(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Path]:
    folder = tmp_path_factory.mktemp("python")
    command = [sys.executable, "-m", "openapi_python_client", "generate", "--meta=none", f"--path={SPEC_FILE}"]
    # The generator tidies its output with ruff.
    tools = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run([*command, f"--output-path={folder / PACKAGE}"], env=os.environ | tools, check=True, timeout=600)
    sys.path.insert(0, str(folder))
    yield folder / PACKAGE
    sys.path.remove(str(folder))


def module(name: str) -> Any:
    return importlib.import_module(f"{PACKAGE}.{name}")


def test_the_python_client_covers_every_route(package: Path) -> None:
    sources = [file.read_text(encoding="utf-8") for file in package.glob("api/*/*.py")]
    assert {path for source in sources for path in re.findall(r'"url": "([^"]+)"', source)} == PATHS.keys()


@pytest.mark.usefixtures("package")
def test_the_python_client_solves_and_checks(server_url: str) -> None:
    models = module("models")
    with module("client").Client(
        server_url, raise_on_unexpected_status=True, httpx_args={"trust_env": False}
    ) as client:
        solution = module("api.solving.solve").sync(client=client, body=models.SolveRequest(problem=VAN))
        assert isinstance(solution.status, models.Status)
        assert [quantity.value for quantity in solution.quantities] == ["55", "4"]

        def check(**fields: Any) -> Any:
            return module("api.tutoring.check").sync(client=client, body=models.CheckRequest(problem=VAN, **fields))

        assert check(answer="220 km", key=220).verdict == models.Verdict.CORRECT
        assert check(answer=[59], key=["220"]).verdict == models.Verdict.INCORRECT
        assert check(working=["55 × 4 = 200"], key="220").mistake == models.Mistake.ARITHMETIC_SLIP
        assert check().code == models.Code.INVALID_FIELD

        batch = models.BatchRequest(problems=[models.SolveRequest(problem=text) for text in [VAN, " "]])
        results = module("api.solving.solve_batch").sync(client=client, body=batch).results
        assert [type(result) for result in results] == [models.Solution, models.BatchFailure]


def test_the_typescript_types_cover_every_route_and_compile(tmp_path: Path) -> None:
    tools = ["npm", "exec", "--yes", "--package=openapi-typescript@7.13.0", "--package=typescript@5.9.3", "--"]
    subprocess.run([*tools, "openapi-typescript", SPEC_FILE, "--output=api.ts"], cwd=tmp_path, check=True, timeout=600)
    uses = [
        f'export type Route{number} = paths["{path}"]["{method}"]["responses"][200];'
        for number, (path, item) in enumerate(PATHS.items())
        for method in item
    ]
    (tmp_path / "use.ts").write_text(
        'import type { components, paths } from "./api";\n'
        'export const check: components["schemas"]["CheckRequest"] = { problem: "", answer: ["3 kg", 4], key: 3 };\n'
        + "\n".join(uses)
    )
    subprocess.run(
        [*tools, "tsc", "--strict", "--noEmit", "--lib", "es2020", "use.ts"], cwd=tmp_path, check=True, timeout=600
    )
