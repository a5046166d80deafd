"""The drills and the calculator. They need no session, and nothing about them is stored."""

from collections.abc import Callable
from random import Random, randrange
from typing import Annotated

from fastapi import Path, Query

from fifteentwo.coach import calculator, counting, drills
from fifteentwo.coach.discard_calculator import build_query, compute_hint
from fifteentwo.coach.drills import POSITION_COUNT, Drill
from fifteentwo.coach.play_calculator import score_play
from fifteentwo.coach.schemas.advice import Verdict
from fifteentwo.coach.schemas.calculator import PeggingScore
from fifteentwo.coach.schemas.drills import CountingCallResult, CountingGrade, CountingQuestion, DrillQuestion
from fifteentwo.coach.show_calculator import count_show
from fifteentwo.rules import CombinationKind, Options
from fifteentwo.rules.notation import MAX_TEXT_LENGTH, parse_typed_cards
from fifteentwo.service.rate_limits import ENGINE_WORK
from fifteentwo.web.api.requests import (
    CardChoiceRequest,
    CountingCallRequest,
    CountingTotalRequest,
    parse_card_codes,
)
from fifteentwo.web.api.responses import CountCalculation, DiscardCalculation
from fifteentwo.web.api.router import create_router
from fifteentwo.web.request_context import Context, RequestContext

router = create_router("practice")

PositionNumber = Annotated[int, Path(ge=0, lt=POSITION_COUNT)]
OptionalPositionNumber = Annotated[
    int | None, Query(ge=0, lt=POSITION_COUNT, description="Left out, a new one is chosen.")
]
CardText = Annotated[str, Query(max_length=MAX_TEXT_LENGTH, examples=["5H 5S JD 4C 10c"])]


@router.get("/practice/counting")
async def get_counting_question(number: OptionalPositionNumber = None) -> CountingQuestion:
    """A hand or crib to count."""
    return counting.build_question(randrange(POSITION_COUNT) if number is None else number)


@router.post("/practice/counting/{number}/calls")
async def grade_counting_call(number: PositionNumber, body: CountingCallRequest) -> CountingCallResult:
    """Whether some cards score as named, and are not counted already."""
    return counting.grade_call(
        counting.generate_hand(number), body.found, CombinationKind(body.kind), parse_card_codes(body.cards)
    )


@router.post("/practice/counting/{number}")
async def grade_counting_total(number: PositionNumber, body: CountingTotalRequest) -> CountingGrade:
    """The whole count, compared with a total or with the combinations found."""
    return counting.grade_count(counting.generate_hand(number), body.found, body.total)


@router.get("/practice/{drill}")
async def get_drill_question(
    context: Context, drill: Drill, number: OptionalPositionNumber = None
) -> DrillQuestion:
    """A position in which to discard or to play."""

    def build_question() -> DrillQuestion:
        return drills.build_question(
            drill, drills.find_position_number(drill, Random()) if number is None else number
        )

    return await _run_on_engine(context, build_question, drills.MAX_CANDIDATE_POSITIONS // 2)


@router.post("/practice/{drill}/{number}")
async def grade_drill_choice(
    context: Context, drill: Drill, number: PositionNumber, body: CardChoiceRequest
) -> Verdict:
    """Hard's verdict on a discard or a play."""
    cards = parse_card_codes(body.cards)
    return await _run_on_engine(context, lambda: drills.grade_move(drill, number, cards), 2)


@router.get("/calculator/count")
async def calculate_count(cards: CardText = "", crib: bool = False) -> CountCalculation:
    """A hand or crib, with the starter last. `count` is null until there are five cards."""
    parsed = parse_typed_cards(cards, expected_count=calculator.SHOW_CARD_COUNT)
    if len(parsed.cards) < calculator.SHOW_CARD_COUNT:
        return {
            "cards": [card.code for card in parsed.cards],
            "size": calculator.SHOW_CARD_COUNT,
            "count": None,
        }
    count = count_show(parsed, crib=crib)
    return {"cards": [*count["cards"], count["starter"]], "size": calculator.SHOW_CARD_COUNT, "count": count}


@router.get("/calculator/peg")
async def calculate_pegging(cards: CardText = "", ended: bool = False) -> PeggingScore:
    """The play, with its goes."""
    return score_play(parse_typed_cards(cards, is_play=True), ended=ended)


@router.get("/calculator/throw")
async def calculate_discard(
    context: Context,
    cards: CardText = "",
    dealer: bool = False,
    you: int = 0,
    opponent: int = 0,
    target: int = 121,
    players: int = 2,
) -> DiscardCalculation:
    """The possible discards, best first. `hint` is null until the whole hand is given."""
    options, hint = Options(players, target), None
    parsed = parse_typed_cards(cards, expected_count=options.deal_size)
    if len(parsed.cards) >= options.deal_size:
        query = build_query(parsed, options, (you, opponent), dealer=dealer)
        hint = await _run_on_engine(context, lambda: compute_hint(query), len(query.expansions))
    return {"cards": [card.code for card in parsed.cards], "size": options.deal_size, "hint": hint}


async def _run_on_engine[Result](
    context: RequestContext, function: Callable[[], Result], cost: int
) -> Result:
    """Run `function` on the engine's thread, counting `cost` against the client's rate limit."""
    context.services.rate_limiter.consume(ENGINE_WORK, context.client.address, cost)
    return await context.services.engine.run_advice(function)
