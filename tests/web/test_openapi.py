"""The OpenAPI document, and a client that is generated from it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from client_generator import FOLDER_NAME
from support import make_lexicon, serving

PROGRAM = """
import sys
from generated import AuthenticatedClient, Client
from generated.api.set_ import store_deal
from generated.api.words import judge, judge_many, search
from generated.models import NewDeal, Words

anyone = Client(sys.argv[1], httpx_args={"trust_env": False})
print(judge.sync(client=anyone, word="cat").valid)
print([verdict.valid for verdict in judge_many.sync(client=anyone, body=Words(["tac", "cat"])).items])
print(search.sync(client=anyone, columns="word").to_dict()["items"])
for token in ("wrong", "secret"):
    writer = AuthenticatedClient(sys.argv[1], token, httpx_args={"trust_env": False})
    answer = store_deal.sync_detailed(client=writer, body=NewDeal(["SP3F", "SR1H", "SG2O"]))
    print(int(answer.status_code), type(answer.parsed).__name__)
"""


def test_every_operation_has_a_name_a_group_and_the_tokens_that_it_takes(file_index):
    make_lexicon(file_index, "cat")
    with serving(WORDINDEX_TOKEN="token", WORDINDEX_ADMIN_TOKEN="admin_token") as client:
        document = client.get("/openapi.json").json()
        operations = [(path, *each) for path, methods in document["paths"].items() for each in methods.items()]
        groups = {operation["operationId"]: operation["tags"] for _, _, operation in operations}
        assert len(groups) == len(operations)
        assert [name for name in groups if not re.fullmatch(r"[a-z]+(_[a-z]+){0,2}", name)] == []
        named = [groups[name] for name in ("judge", "moves", "lexicons", "store_deal", "questions", "ready")]
        assert named == [["words"], ["boards"], ["lexicons"], ["set"], ["quiz"], ["server"]]
        for path, method, operation in operations:
            address, tokens = re.sub("{.*?}", "9", path), ["none", *document["components"]["securitySchemes"]]
            answers = {t: client.request(method, address, headers={"Authorization": f"Bearer {t}"}) for t in tokens}
            admitted = [token for token in tokens if answers[token].status_code != 401]
            assert admitted == ([name for [name] in operation.get("security", [])] or tokens), (method, path)
            assert ("401" in operation["responses"]) == (admitted != tokens)


def test_a_generated_client(file_index, tmp_path):
    programs = Path(sys.prefix, FOLDER_NAME, "bin")
    if not (programs / "openapi-python-client").exists():
        pytest.skip("client generator tests: run scripts/client_generator.py to include them")
    make_lexicon(file_index, "cat")
    with serving(WORDINDEX_TOKEN="secret") as client:
        (tmp_path / "openapi.json").write_bytes(client.get("/openapi.json").content)
        generate = "generate --path openapi.json --meta none --output-path generated --fail-on-warning"
        with_ruff = os.environ | {"PATH": f"{programs}{os.pathsep}{os.defpath}"}
        subprocess.run([programs / "openapi-python-client", *generate.split()], cwd=tmp_path, env=with_ruff, check=True)
        printed = subprocess.check_output([programs / "python", "-c", PROGRAM, str(client.base_url)], cwd=tmp_path)
    assert printed.decode().splitlines() == ["True", "[False, True]", "[{'word': 'CAT'}]", "401 Problem", "201 Deal"]
