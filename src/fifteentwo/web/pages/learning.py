"""The guide, the drills and the calculator. They are the same for everyone."""

from fastapi import APIRouter, Response

from fifteentwo.coach.guide import build_examples
from fifteentwo.web.rendering import render_page
from fifteentwo.web.request_context import Context

router = APIRouter()


@router.get("/learn")
async def show_guide(context: Context) -> Response:
    return render_page(context.request, "learn/guide.html", **build_examples())


@router.get("/practice")
async def show_practice(context: Context) -> Response:
    return render_page(context.request, "learn/practice.html")


@router.get("/practice/counting")
async def show_counting_drill(context: Context) -> Response:
    return render_page(context.request, "learn/counting_drill.html", drill="counting")


@router.get("/practice/discard")
async def show_discard_drill(context: Context) -> Response:
    return render_page(context.request, "learn/choice_drill.html", drill="discard")


@router.get("/practice/pegging")
async def show_pegging_drill(context: Context) -> Response:
    return render_page(context.request, "learn/choice_drill.html", drill="pegging")


@router.get("/calculator")
async def show_calculator(context: Context) -> Response:
    return render_page(context.request, "learn/calculator.html")
