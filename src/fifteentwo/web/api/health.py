"""The health check."""

from fastapi import Request

from fifteentwo.service import health
from fifteentwo.service.container import Services
from fifteentwo.web.api.responses import HealthStatus
from fifteentwo.web.api.router import create_router

router = create_router("server", prefix="")


@router.get("/healthz")
async def check_health(request: Request) -> HealthStatus:
    """200 if the database can be read and written and the engine has not failed to load, else 503."""
    services: Services = request.app.state.services
    await health.check_health(services.database, services.engine, services.clock())
    return {"status": "ok"}
