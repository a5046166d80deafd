"""The pages. They only read: every change goes through the API."""

from fifteentwo.web.pages import deals, game, home, invitations, learning, players, review, statistics

ROUTERS = [
    module.router for module in (home, invitations, players, review, statistics, game, learning, deals)
]
