"""The files that are generated from the OpenAPI document. tests/web/test_openapi.py fails if one is stale."""

from pathlib import Path

from scripts.codegen.markdown import render_reference
from scripts.codegen.typescript import render_declarations

ROOT = Path(__file__).parents[2]
RENDERERS = {
    "docs/programmers/api-reference.md": render_reference,
    "src/fifteentwo/web/static/lib/schemas.d.ts": render_declarations,
}
"""For each file's path relative to `ROOT`, the function from the OpenAPI document to its text."""
