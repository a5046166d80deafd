"""Rendering pages from templates."""

from pathlib import Path

from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader
from pydantic_core import to_json
from starlette.requests import HTTPConnection

from fifteentwo.web.request_context import SCOPE_KEY
from fifteentwo.web.static import StaticFiles


def create_template_environment(static: StaticFiles) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "static": static.get_url,
        "module": static.render_script_tags,
        "urls": static.list_urls,
    }
    environment.policies["json.dumps_function"] = lambda value, **_: to_json(value).decode()
    return environment


def render_page(
    request: HTTPConnection, template_name: str, status_code: int = 200, **variables: object
) -> HTMLResponse:
    """Every template is given `variables`, `request`, and `player`, which is None without a session."""
    context = request.scope.get(SCOPE_KEY)
    template = request.app.state.templates.get_template(template_name)
    player = context and context.client.player
    return HTMLResponse(template.render({"player": player, "request": request, **variables}), status_code)
