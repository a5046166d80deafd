"""TypeScript declarations of the OpenAPI document's schemas, by json-schema-to-typescript."""

import json
import subprocess
from pathlib import Path
from typing import Any


def render_declarations(document: dict[str, Any]) -> str:
    script = Path(__file__).with_name("compile-schemas.js")
    return subprocess.check_output(["node", script], input=json.dumps(document), encoding="utf-8")
