"""The moves of the computer's seats."""

import logging

from fifteentwo.engine import Level
from fifteentwo.games.state import GameState
from fifteentwo.rules import Move, Phase, View, count_hand, total
from fifteentwo.service.engine_executor import EngineExecutor

logger = logging.getLogger(__name__)


async def add_computer_moves(state: GameState, engine: EngineExecutor) -> GameState:
    """Append the computer's moves to `state` until a person is to move, or `engine` cannot answer yet."""
    try:
        while (seat := state.waiting_computer_seat) is not None:
            view, level = View.of(state.game, seat), state.occupants[seat].level
            assert level
            if not engine.is_loaded and level is Level.HARD and view.phase in (Phase.DISCARD, Phase.PLAY):
                break
            state = state.append(await _choose_move(view, level, engine))
    except Exception:
        # The person's own move is still committed, with a job to try again.
        logger.exception("The computer could not move in game %s", state.id)
    return state


async def _choose_move(view: View, level: Level, engine: EngineExecutor) -> Move:
    if len(view.legal) == 1:
        return view.legal[0]
    if view.showing and view.starter:
        return Move.claim(
            view.seat, total(count_hand(view.showing.cards, view.starter, crib=view.showing.crib))
        )
    cards = await engine.choose_cards(view, level)
    return Move.lay_away(view.seat, cards) if view.phase is Phase.DISCARD else Move.play(view.seat, *cards)
