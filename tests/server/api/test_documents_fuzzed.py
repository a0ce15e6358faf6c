"""schemathesis against the OpenAPI document, past the door. FUZZ_EXAMPLES lengthens the run."""

import os
from collections import defaultdict
from collections.abc import Mapping
from itertools import cycle

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

from domain.catalogue.discovery import GAMES
from server.api.downloads import JSON_LINES
from server.pictures.formats import KINDS
from tests.support.server import HOST_KEY, PATIENCE, Server, command

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 3))
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
IN = "/v1/campaigns/{campaign}"
RULESET_NAMES = cycle(GAMES)
# The guard refuses it, so nothing is ever dialled.
REFUSED_URL = "http://127.0.0.1/"

schemathesis.serializer.alias([JSON_LINES, *KINDS], "application/octet-stream")


class Table:
    """A campaign in which a player and the referee have tried whatever they were offered."""

    def __init__(self, url):
        self.url, self.campaigns = url, f"{url}/v1/campaigns"
        self.id, self.token = self.found()
        player = self.ask(f"/{self.id}/members", self.token, {"name": "Ann"})
        self.player = player["id"]
        for token in (player["token"], self.token):
            for action in self.ask(f"/{self.id}/views/actions", token)["actions"]:
                if not action["type"].startswith(("member", "tokens", "game")):
                    sent = command(action["type"]) | action["example"]
                    self.ask(f"/{self.id}/commands", token, sent)
        self.character = self.ask(f"/{self.id}/views/party", self.token)["characters"][0]["id"]

    def ask(self, path, token, body=None):
        method, url = "POST" if body else "GET", self.campaigns + path
        return requests.request(method, url, json=body, headers=bearer(token)).json()

    def found(self):
        made = self.ask("", HOST_KEY, {"name": "Fuzzed", "ruleset": next(RULESET_NAMES)})
        return made["id"], made["token"]

    def make_plausible(self, fields):
        """Random names fit nobody, and would stop nearly every request at its first check."""
        for name in ("as", "faces", "if_asked", "at"):
            fields.pop(name, None)
        real = {"id": command("")["id"], "who": self.character, "ruleset": next(RULESET_NAMES)}
        fields.update({name: real[name] for name in real.keys() & fields.keys()})

    def send(self, case, is_plausible):
        operation = case.operation
        known = {"campaign": self.id, "member": self.player}
        if operation.label == f"DELETE {IN}":
            known["campaign"] = self.found()[0]
        case.path_parameters = {
            name: known.get(name, value) for name, value in (case.path_parameters or {}).items()
        }
        for fields in (case.body, case.query):
            if is_plausible and isinstance(fields, Mapping):
                self.make_plausible(fields)
        if operation.label == f"POST {IN}/webhooks":
            case.body = (case.body if isinstance(case.body, dict) else {}) | {"url": REFUSED_URL}
        if operation.label == f"POST {IN}/devices" and isinstance(case.body, dict):
            case.body |= {"endpoint": REFUSED_URL}
        is_hosts = operation.definition.raw["security"] == [{"hostKey": []}]
        response = case.call(headers=bearer(HOST_KEY if is_hosts else self.token))
        if response.status_code == 401 and "code" in self.ask(f"/{self.id}/entries", self.token):
            self.__init__(self.url)  # A command revoked the referee's own token.
        return response


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def fuzz(table, operation, statuses):
    # One operation carries every command.
    examples = EXAMPLES * (30 if operation.path.endswith("commands") else 1)

    @settings(
        max_examples=examples, suppress_health_check=list(HealthCheck), phases=[Phase.generate]
    )
    @given(
        st.one_of(operation.as_strategy(generation_mode=each) for each in GenerationMode),
        st.integers(0, 3),
    )
    def run(case, care):
        response = table.send(case, is_plausible=care < 3)
        statuses.add(response.status_code)
        case.validate_response(response, checks=CHECKS)

    # Random commands are mostly refused, and a short run might never see an entry.
    if operation.path.endswith("commands"):
        for action in table.ask(f"/{table.id}/views/actions", table.token)["actions"][:10]:
            sent = command(action["type"]) | action["example"]
            case = operation.Case(
                path_parameters={"campaign": table.id}, body=sent, media_type="application/json"
            )
            run.hypothesis.inner_test(case, 0)
    run()


@pytest.mark.timeout(100 * EXAMPLES)
def test_no_request_gets_a_5xx_or_an_undocumented_answer(tmp_path):
    statuses = defaultdict(set)
    with Server(tmp_path) as server:
        api = schemathesis.openapi.from_url(f"{server.url}/openapi.json", timeout=PATIENCE)
        table = Table(server.url)
        # An event stream never ends, so it has a test of its own.
        for found in api.exclude(path=f"{IN}/stream").get_all_operations():
            operation = found.ok()
            fuzz(table, operation, statuses[operation.label])
    assert "unexpected failure" not in server.log
    assert all(seen - {401} for seen in statuses.values()), statuses
    assert 200 in statuses[f"POST {IN}/commands"]
    assert 201 not in statuses[f"POST {IN}/webhooks"]
