"""Assembling the web application."""

from importlib.metadata import version

from fastapi import FastAPI
from starlette.types import ASGIApp

from fifteentwo.service.container import Services
from fifteentwo.store.database import Database
from fifteentwo.web import api, pages
from fifteentwo.web.address import ServerAddress
from fifteentwo.web.errors import install_error_handlers
from fifteentwo.web.middleware import SecurityMiddleware, compress_get_responses
from fifteentwo.web.openapi import extend_openapi
from fifteentwo.web.rendering import create_template_environment
from fifteentwo.web.static import StaticFiles


def create_api() -> FastAPI:
    """Return the application with only its API routes, which is enough to generate OpenAPI."""
    app = FastAPI(
        title="Fifteen Two",
        version=version("fifteentwo"),
        openapi_url="/api/openapi.json",
        # The documentation pages would load from other hosts.
        docs_url=None,
        redoc_url=None,
        # A trace would hold whole URLs, and some of those contain a code or a key.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        lifespan=lambda app: app.state.services.run(),
    )
    for router in api.ROUTERS:
        app.include_router(router)
    extend_openapi(app)
    return app


def create_app(database: Database, address: ServerAddress) -> ASGIApp:
    app, static = create_api(), StaticFiles()
    app.state.services, app.state.address = Services(database, static.release), address
    app.state.static, app.state.templates = static, create_template_environment(static)
    install_error_handlers(app)
    app.add_route("/static/{release}/{path:path}", static.serve, include_in_schema=False)
    for router in pages.ROUTERS:
        app.include_router(router, include_in_schema=False)
    return SecurityMiddleware(compress_get_responses(app), address)
