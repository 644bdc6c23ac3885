"""What the package imports, it declares, in versions that work."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def names(requirements):
    return {re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-") for requirement in requirements}


def requirements():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    return project["dependencies"] + extras["server"] + extras["postgres"]


@pytest.mark.parametrize(
    ("name", "version"),
    [("granian", "3.0.0"), ("regex", "9999.1.1")],
    ids=["Granian 3 does not cap connections", "regex may change its private parser"],
)
def test_an_install_cannot_take_a_version_that_would_break_a_limit(name, version):
    [requirement] = [each for each in map(Requirement, requirements()) if each.name == name]
    assert version not in requirement.specifier


def test_every_third_party_import_is_declared():
    declared = names(requirements())
    sources = [*ROOT.glob("wordindex/**/*.py"), *ROOT.glob("alembic/**/*.py")]
    modules = {module for path in sources for module in imported_by(path)} - sys.stdlib_module_names - {"wordindex"}
    providers = packages_distributions()
    assert "sqlalchemy" in modules
    assert {module for module in modules if not names(providers.get(module, [module])) & declared} == set()
