import assert from "node:assert/strict";
import { test } from "node:test";
import {
  applyOptimisticMove,
  applyPartialCount,
  createTable,
  reduceEvent,
} from "../../src/fifteentwo/web/static/game/state/table.js";
import { buildView, DEAL, FIRST_TURN, freezeDeeply, SHOW } from "./factories.js";

function reduceEvents(partialEvents) {
  const view = buildView(partialEvents);
  return view.events.reduce((table, event) => reduceEvent(freezeDeeply(table), event), createTable(view));
}

test("createTable hides the dealer until an event names it", () => {
  assert.equal(createTable(buildView([])).dealer, 0);
  assert.equal(createTable(buildView([DEAL])).dealer, null);
});

test("reduceEvent moves cards to the crib and the pile", () => {
  const { hand, handSizes, cribSize, starter, pile, count } = reduceEvents(FIRST_TURN);
  assert.deepEqual(
    { hand, handSizes, cribSize, starter, pile, count },
    {
      hand: ["6D", "7H", "7S", "8C"],
      handSizes: [4, 3],
      cribSize: 4,
      starter: "TC",
      pile: [{ card: "4C", seat: 1 }],
      count: 4,
    },
  );
});

test("reduceEvent restart archives the pile and clears each go", () => {
  const before = reduceEvents([...FIRST_TURN, { type: "go" }]);
  const after = reduceEvents([...FIRST_TURN, { type: "go" }, { type: "restart" }]);
  assert.deepEqual(before.goSeats, [0]);
  assert.deepEqual([after.previousPiles, after.pile, after.count, after.goSeats], [[before.pile], [], 0, []]);
});

test("reduceEvent deal resets the previous hand", () => {
  assert.deepEqual(reduceEvents([...FIRST_TURN, SHOW, DEAL]), reduceEvents([DEAL]));
});

test("applyOptimisticMove matches the event except for its call", () => {
  const move = { move: "play", cards: ["6D"] };
  const expected = reduceEvents([...FIRST_TURN, { type: "play", cards: ["6D"], count: 10 }]);
  assert.deepEqual(applyOptimisticMove(reduceEvents(FIRST_TURN), 0, { move, count: 10 }), {
    ...expected,
    lastCall: null,
  });
});

test("applyPartialCount leaves the back peg at the score before the count", () => {
  const table = { ...reduceEvents(FIRST_TURN), scores: [1, 0] };
  const pegs = [0, 1, 2]
    .map((lineCount) => applyPartialCount(table, SHOW, lineCount))
    .map(({ scores, backPegs }) => [scores[0], backPegs[0]]);
  assert.deepEqual(pegs, [
    [1, 0],
    [2, 1],
    [4, 1],
  ]);
});
