"""Recording HTTP exchanges in the form of the golden files, with random values masked."""

import json
import re
from functools import cache

from tests.release.fixtures import MANIFEST
from tests.release.golden_files import compute_digest

RECORDED_HEADERS = ("content-type", "content-disposition", "retry-after", "set-cookie")
TIMESTAMP_KEYS = {"updated", "finished"}
# The values of these keys are random, except those that the fixture fixes.
RANDOM_KEYS = {"id", "game", "fingerprint", "invite", "recovery_code", "release"}
MANIFEST_TEXT = json.dumps(MANIFEST)


def mask_token(token):
    """Return `token` if it is in the manifest, and otherwise only its length."""
    return token if f'"{token}"' in MANIFEST_TEXT else f"<{len(token)} random characters>"


def mask_tokens(text):
    """Mask the port and the random hexadecimal tokens in `text`, a URL or a header."""
    text = re.sub(r"(?<=127\.0\.0\.1:)\d+", "<port>", text)
    text = re.sub(r"(?<=fifteentwo_session=)[0-9a-f]{8}:", "<database id>:", text)
    return re.sub(r"\b[0-9a-f]{16,}\b", lambda match: mask_token(match[0]), text)


def mask_json(value, key=None):
    """Return `value`, which was found under `key`, with its timestamps and random values masked."""
    match value:
        case dict():
            return {name: mask_json(item, name) for name, item in value.items()}
        case list():
            return [mask_json(item) for item in value]
        case float() if key in TIMESTAMP_KEYS:
            return "<Unix seconds>"
        case str() if key in RANDOM_KEYS:
            return mask_token(value)
        case str() if key == "detail":
            return re.sub(r"(?<=Try again in )\d+ seconds?", "<seconds>", value)
        case str() if key == "url":
            return mask_tokens(value)
    return value


def truncate_body(body):
    """Replace the long, repetitive lists in `body`, a view or a review, with their digests."""
    if not isinstance(body, dict):
        return body
    digests = {key: compute_digest(body[key]) for key in ("events",) if body.get(key)}
    if "steps" in body:
        # Floats cannot be digested, because they are compared with a tolerance.
        steps = [{key: item for key, item in step.items() if key != "chance"} for step in body["steps"]]
        digests["steps"] = compute_digest(steps)
    return body | digests


class ApiRecorder:
    """Sends requests, and collects each exchange in `cases` under a unique name."""

    def __init__(self, create_client):
        self.cases = {}
        self._create_client = create_client
        self._get_stored_client = cache(create_client)

    def get_client(self, label):
        """Return the client for the manifest's `label`. For None, return a new client with no session."""
        return self._get_stored_client(label) if label else self._create_client()

    def add_case(self, name, case):
        assert name not in self.cases, f"Duplicate case name {name!r}"
        self.cases[name] = case

    def record(self, name, label, request_line, body=None, *, full=False, **request_options):
        """Send `request_line` ("METHOD /path") with the JSON `body` as the client `label`.

        Return the response's JSON. Long lists are recorded as digests unless `full` is true.
        """
        response = self.get_client(label).request(*request_line.split(" ", 1), json=body, **request_options)
        content = response.json() if response.content else None
        headers = [
            f"{header}: {'<seconds>' if header == 'retry-after' else mask_tokens(value)}"
            for header in RECORDED_HEADERS
            for value in response.headers.get_list(header)
        ]
        case = {
            "request": mask_tokens(request_line),
            "client": label,
            "request_body": body,
            "status": response.status_code,
            "headers": headers,
            "body": mask_json(content if full else truncate_body(content)),
        }
        self.add_case(name, case)
        return content
