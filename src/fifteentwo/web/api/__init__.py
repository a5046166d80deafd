"""The JSON API. Each route's annotations generate its OpenAPI, and from that the API reference."""

from fifteentwo.web.api import games, health, invitations, players, practice, reviews, seat_access, websocket

ROUTERS = [
    module.router
    for module in (websocket, games, players, invitations, seat_access, reviews, practice, health)
]
