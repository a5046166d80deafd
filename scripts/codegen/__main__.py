"""Write the generated files. scripts/generate runs this."""

from fifteentwo.web.app import create_api
from scripts.codegen import RENDERERS, ROOT

document = create_api().openapi()
for path, render in RENDERERS.items():
    (ROOT / path).write_text(render(document), encoding="utf-8", newline="\n")
    print(f"Wrote {path}")
