import assert from "node:assert/strict";
import { test } from "node:test";
import { getActionBar, getNote } from "../../src/fifteentwo/web/static/game/state/action-bar.js";
import { getChatSections } from "../../src/fifteentwo/web/static/game/state/chat.js";
import { getSelectedCards, getTable } from "../../src/fifteentwo/web/static/game/state/selectors.js";
import { createStore } from "../../src/fifteentwo/web/static/game/store.js";
import { buildTurnView, buildView, FIRST_TURN, GameHarness, SHOW } from "./factories.js";

const MINUTE_MS = 60_000;
const MOVE = { turn: 2, move: "play", cards: ["6D"] };
const OWN_PLAY = { type: "play", cards: ["6D"], count: 10 };

function startTurn(preferences) {
  return new GameHarness(buildTurnView(["6D", "7H"]), { preferences });
}

function getPileCards(game) {
  return getTable(game.state).pile.map(({ card }) => card);
}

function getSentMoves(game) {
  return game.getEffects("sendMove").map(({ move }) => move);
}

test("createStore notifies once per batch, with every effect in order", async () => {
  const calls = [];
  const reduce = ({ total }, amount) => ({ total: total + amount, effects: [amount] });
  const store = createStore(reduce, { total: 0 }, ({ total }, effects) => calls.push([total, effects]));
  store.dispatch(1);
  store.dispatch(2);
  assert.equal(store.getState().total, 3);
  await Promise.resolve();
  assert.deepEqual(calls, [[3, [1, 2]]]);
});

test("tapCard selects, then plays optimistically and only once", () => {
  const game = startTurn();
  game.dispatch("tapCard", { card: "6D" });
  assert.deepEqual([getSelectedCards(game.state), getSentMoves(game)], [["6D"], []]);
  game.dispatch("tapCard", { card: "6D" });
  game.dispatch("tapCard", { card: "7H" });
  game.dispatch("submitSelection");
  assert.deepEqual([getPileCards(game), getSentMoves(game)], [["4C", "6D"], [MOVE]]);
  game.dispatch("receiveView", { view: buildView([...FIRST_TURN, OWN_PLAY], { watched: 0 }) });
  assert.deepEqual(getPileCards(game), ["4C", "6D"]);
});

test("rejectMove restores the card and the turn", () => {
  const game = startTurn({ oneTap: true });
  game.dispatch("tapCard", { card: "6D" });
  game.dispatch("rejectMove", { move: MOVE });
  assert.deepEqual([getPileCards(game), getActionBar(game.state).mode], [["4C"], "play"]);
});

test("applyAutomaticMove does not repeat a rejected move", () => {
  const game = new GameHarness(buildTurnView(["6D"]), { preferences: { playForced: true } });
  assert.deepEqual(getSentMoves(game), []);
  game.advanceClock(MINUTE_MS);
  game.dispatch("rejectMove", { move: MOVE });
  game.advanceClock(MINUTE_MS);
  assert.deepEqual(getSentMoves(game), [MOVE]);
});

test("receiveView accepts only new events, or none", () => {
  const game = startTurn();
  const view = buildView([...FIRST_TURN, OWN_PLAY]);
  for (const events of [view.events.slice(-1), [], view.events])
    game.dispatch("receiveView", { view: { ...view, events } });
  assert.deepEqual(game.state.playback.events, view.events);
});

test("receiveView ignores a stale view and a gap", () => {
  const game = startTurn();
  const initialView = game.state.view;
  const laterView = buildView([...FIRST_TURN, OWN_PLAY, { type: "go" }]);
  game.dispatch("receiveView", { view: buildView(FIRST_TURN.slice(0, -1)) });
  game.dispatch("receiveView", { view: { ...laterView, events: laterView.events.slice(-1) } });
  assert.equal(game.state.view, initialView);
});

test("receiveVerdict withholds a costly move until the warning can be overridden", () => {
  const game = startTurn({ coach: true, oneTap: true });
  game.dispatch("tapCard", { card: "6D" });
  game.dispatch("receiveVerdict", { move: MOVE, verdict: { costly: true, why: "Risky.", best: ["7H"] } });
  game.dispatch("tapCard", { card: "6D" });
  assert.deepEqual([getNote(game.state).text, getSentMoves(game)], ["Risky.", []]);
  game.advanceClock(MINUTE_MS);
  game.dispatch("tapCard", { card: "6D" });
  assert.deepEqual([game.getEffects("fetchVerdict").length, getSentMoves(game)], [1, [MOVE]]);
});

test("receiveHint ignores a hint for a past turn", () => {
  const game = startTurn({ oneTap: true });
  game.dispatch("requestHint");
  game.dispatch("tapCard", { card: "6D" });
  game.dispatch("receiveHint", { turn: MOVE.turn, hint: { cards: ["7H"], why: "", options: [] } });
  assert.deepEqual([getSelectedCards(game.state), getNote(game.state)], [[], null]);
});

test("chat withholds a message until the score before it is shown", () => {
  const game = startTurn();
  const talk = [{ n: 1, seat: 1, kind: "said", text: "Nice hand!" }];
  const seats = game.state.view.seats.map((seat) => ({ ...seat, level: null }));
  game.dispatch("receiveView", { view: buildView([...FIRST_TURN, SHOW], { watched: 0, talk, seats }) });
  assert.deepEqual([getChatSections(game.state)[0].visible, game.state.toast], [[], null]);
  game.dispatch("skipDelay");
  assert.equal(game.state.toast.text, "Nice hand!");
  game.advanceClock(MINUTE_MS);
  assert.equal(game.state.toast, null);
});

test("chat stops requesting unread pages when one adds nothing", () => {
  const game = new GameHarness(
    buildView(FIRST_TURN, { talk: [{ n: 60, seat: 1, kind: "said", text: "Hi" }] }),
  );
  const [{ request }] = game.getEffects("fetchChatPage");
  game.dispatch("receiveChatPage", { request, entries: [], error: null });
  assert.deepEqual([request.before, game.getEffects("fetchChatPage").length], [60, 1]);
});

test("navigateToRematch waits for the result and navigates once", () => {
  const events = [...FIRST_TURN, SHOW, { type: "over", winner: 1 }];
  const game = new GameHarness(
    buildView(events, { watched: FIRST_TURN.length, rematch: { offered: [0], game: null } }),
  );
  game.dispatch("receiveView", {
    view: buildView(events, { watched: 0, rematch: { offered: [0, 1], game: "next" } }),
  });
  game.advanceClock(MINUTE_MS);
  assert.deepEqual(game.getEffects("navigate"), []);
  game.dispatch("skipDelay");
  game.advanceClock(MINUTE_MS);
  assert.deepEqual(game.getEffects("navigate"), [{ type: "navigate", path: "/games/next" }]);
});

test("reloadIfUpgraded waits for an empty selection and reloads once", () => {
  const game = startTurn();
  game.dispatch("tapCard", { card: "6D" });
  game.dispatch("receiveView", { view: buildTurnView(["6D", "7H"], { release: "second" }) });
  assert.deepEqual(game.getEffects("reloadPage"), []);
  game.dispatch("selectCards", { cards: [] });
  game.dispatch("tick");
  assert.deepEqual(game.getEffects("reloadPage"), [{ type: "reloadPage", release: "second" }]);
});
