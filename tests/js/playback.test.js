import assert from "node:assert/strict";
import { test } from "node:test";
import { getActionBar } from "../../src/fifteentwo/web/static/game/state/action-bar.js";
import { getNextDeadline } from "../../src/fifteentwo/web/static/game/state/reducer.js";
import { getLegalMoves, getTable } from "../../src/fifteentwo/web/static/game/state/selectors.js";
import { buildTurnView, buildView, DEAL, FIRST_TURN, GameHarness, SHOW } from "./factories.js";

const MINUTE_MS = 60_000;

/** Returns a game in which `FIRST_TURN` is watched and `partialEvents` are not. */
function startBefore(partialEvents, inputs) {
  return new GameHarness(
    buildView([...FIRST_TURN, ...partialEvents], { watched: FIRST_TURN.length }),
    inputs,
  );
}

function getMode(game) {
  return getActionBar(game.state).mode;
}

test("playback applies watched events at once and announces none", () => {
  const game = new GameHarness(buildTurnView(["6D", "7H"]));
  assert.deepEqual([getMode(game), game.effects, getNextDeadline(game.state)], ["play", [], Infinity]);
});

test("playback offers no move until it has caught up", () => {
  const game = new GameHarness(buildTurnView(["6D", "7H"], { watched: 3 }));
  game.advanceClock(getNextDeadline(game.state) - 1);
  assert.deepEqual([getTable(game.state).pile, getLegalMoves(game.state)], [[], []]);
  game.advanceClock(1);
  assert.equal(getLegalMoves(game.state).length, 2);
});

test("playback delays are ordered by pace", () => {
  const [relaxed, normal, fast] = ["relaxed", "normal", "fast"].map((pace) =>
    getNextDeadline(
      startBefore([{ type: "play", cards: ["6D"], count: 10 }], { preferences: { pace } }).state,
    ),
  );
  assert.ok(relaxed > normal && normal > fast);
});

test("playback waits while the tab is hidden", () => {
  const game = startBefore([{ type: "go" }], { isHidden: true });
  game.advanceClock(MINUTE_MS);
  assert.deepEqual(getTable(game.state).goSeats, []);
  game.dispatch("updateEnvironment", { changes: { isHidden: false } });
  assert.deepEqual(getTable(game.state).goSeats, [0]);
});

test("playback calls each line, and marks the count as seen only when the player continues", () => {
  const game = startBefore([SHOW, DEAL]);
  game.advanceClock(MINUTE_MS);
  assert.deepEqual(
    game.getEffects("announceLine").map(({ line }) => line),
    SHOW.lines,
  );
  assert.deepEqual([getMode(game), game.state.playback.lastSeenEvent], ["paused", FIRST_TURN.length]);
  game.dispatch("skipDelay");
  assert.equal(game.state.playback.lastSeenEvent, FIRST_TURN.length + 2);
});

test("playback skips to the total of a count", () => {
  const game = startBefore([SHOW, DEAL]);
  game.dispatch("skipDelay");
  assert.deepEqual(
    [getMode(game), getTable(game.state).scores, game.getEffects("announceLine")],
    ["paused", SHOW.scores, []],
  );
});

test("playback ignores a skip just after a count ends by itself", () => {
  const game = startBefore([SHOW, DEAL]);
  while (getMode(game) === "counting") game.advanceClock(100);
  game.dispatch("skipDelay");
  assert.equal(getMode(game), "paused");
});

test("playback blocks a count until the deferred modules load", () => {
  const game = startBefore([SHOW], { isLoaded: false });
  game.advanceClock(MINUTE_MS);
  assert.equal(getTable(game.state).calledLineCount, 0);
  game.dispatch("updateEnvironment", { changes: { isLoaded: true } });
  game.advanceClock(MINUTE_MS);
  assert.equal(getMode(game), "paused");
});

for (const [name, partialEvents, preferences] of [
  [
    "a count and its muggins",
    [
      { ...SHOW, claim: 2 },
      { type: "muggins", seat: 1, points: 2 },
    ],
    {},
  ],
  ["a summarized show", [SHOW, { ...SHOW, seat: 1 }], { pace: "fast" }],
]) {
  test(`playback pauses once after ${name}`, () => {
    const game = startBefore([...partialEvents, DEAL], { preferences });
    game.advanceClock(MINUTE_MS);
    const { shownCount, lastSeenEvent } = game.state.playback;
    assert.deepEqual(
      [getMode(game), shownCount, lastSeenEvent],
      ["paused", FIRST_TURN.length + 2, FIRST_TURN.length],
    );
  });
}

for (const [name, durationMs, preferences] of [
  ["a count", 0, {}],
  ["a pause", MINUTE_MS, {}],
  ["a practice claim", 0, { countFirst: true }],
]) {
  test(`playback leaves ${name} that another tab has watched`, () => {
    const game = startBefore([SHOW, DEAL], { preferences });
    game.advanceClock(durationMs);
    game.dispatch("receiveView", { view: buildView([...FIRST_TURN, SHOW, DEAL]) });
    assert.deepEqual([getMode(game), getTable(game.state).currentShow], ["waiting", null]);
  });
}

test("playback keeps at most three recent scores, each for its minimum time", () => {
  const scores = Array(4).fill({ type: "last", seat: 1, points: 1 });
  const game = startBefore(scores, { preferences: { pace: "fast" } });
  const { recentScores } = game.state.playback;
  assert.deepEqual([recentScores.length, getNextDeadline(game.state)], [3, recentScores[0].expiresAt]);
});

test("playback pauses for each lesson once", () => {
  const guide = { lessons: { go: ["Go", ""] }, completedLessons: [], currentLesson: null };
  const game = startBefore([{ type: "go" }, { type: "go", seat: 1 }], { guide });
  game.advanceClock(MINUTE_MS);
  assert.deepEqual([getMode(game), game.getEffects("saveLessons")], ["paused", []]);
  game.dispatch("skipDelay");
  assert.deepEqual(
    [getMode(game), game.getEffects("saveLessons")],
    ["waiting", [{ type: "saveLessons", lessons: ["go"] }]],
  );
});
