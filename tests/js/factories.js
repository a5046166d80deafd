/** Builds events, views and states for the unit tests. The player is seat 0, and deals. */

import { createChatLogs } from "../../src/fifteentwo/web/static/game/state/chat.js";
import {
  createInitialState,
  getNextDeadline,
  reduceGame,
} from "../../src/fifteentwo/web/static/game/state/reducer.js";

export const PREFERENCES = { pace: "normal", shortcuts: true };
export const DEALT_CARDS = ["2S", "3C", "6D", "7H", "7S", "8C"];

export const DEAL = { type: "deal", cards: DEALT_CARDS, size: 6, to_crib: 0 };
/** The events from the deal to the player's first turn, with a count of 4. */
export const FIRST_TURN = [
  DEAL,
  { type: "discard", cards: ["2S", "3C"], size: 2 },
  { type: "discard", seat: 1, size: 2 },
  { type: "starter", seat: 1, cards: ["TC"] },
  { type: "play", seat: 1, cards: ["4C"], count: 4 },
];
export const SHOW = {
  type: "show",
  cards: DEALT_CARDS.slice(2),
  claim: null,
  points: 4,
  total: 4,
  scores: [4, 0],
  lines: [
    { kind: "fifteen", call: "fifteen two", cards: ["7H", "8C"], scores: [2, 0] },
    { kind: "fifteen", call: "fifteen four", cards: ["7S", "8C"], scores: [4, 0] },
  ],
};

/** Numbers `partialEvents` from 1, and fills in the fields that they omit. */
export function buildEvents(partialEvents) {
  const defaults = {
    hand: 0,
    seat: 0,
    cards: [],
    points: 0,
    scores: [0, 0],
    back: [0, 0],
    text: "",
    call: "",
  };
  return partialEvents.map((event, index) => ({ ...defaults, ...event, n: index + 1 }));
}

/** Returns a view of a game against the computer, in which `partialEvents` are all watched unless `changes` say not. */
export function buildView(partialEvents, changes = {}) {
  return {
    id: "game",
    version: partialEvents.length,
    seat: 0,
    side: 0,
    phase: "play",
    options: { target: 121, hints: true, start: [0, 0], laid_away: 2 },
    seats: [
      { name: "Ann", side: 0, level: null, here: true },
      { name: "Easy", side: 1, level: "easy", here: true },
    ],
    dealer: 0,
    waiting: [0],
    legal: [],
    makes: {},
    events: buildEvents(partialEvents),
    watched: partialEvents.length,
    talk: [],
    rematch: { offered: [], game: null },
    match: null,
    release: "first",
    ...changes,
  };
}

/** Returns the view at `FIRST_TURN` in which `cards` can be played. */
export function buildTurnView(cards, changes = {}) {
  const legal = cards.map((card) => ({ turn: 2, move: "play", cards: [card] }));
  return buildView(FIRST_TURN, { legal, makes: { "6D": 10, "7H": 11, "7S": 11, "8C": 12 }, ...changes });
}

/** Freezes `value` recursively, so that a reducer that mutates it throws. */
export function freezeDeeply(value) {
  if (value && typeof value === "object" && !Object.isFrozen(value)) {
    Object.values(Object.freeze(value)).forEach(freezeDeeply);
  }
  return value;
}

/** Runs the reducer on frozen states with a simulated clock, and collects the effects. */
export class GameHarness {
  now = 0;
  effects = [];

  constructor(view, { preferences, ...inputs } = {}) {
    this.state = createInitialState({
      view,
      preferences: { ...PREFERENCES, ...preferences },
      guide: null,
      chatLogs: createChatLogs(view, () => 0),
      loadedReleases: [view.release],
      isLoaded: true,
      ...inputs,
    });
    this.dispatch("start");
  }

  dispatch(type, payload = {}) {
    this.state = reduceGame(freezeDeeply(this.state), freezeDeeply({ type, ...payload }), {
      now: this.now,
      random: 0.5,
    });
    this.effects.push(...this.state.effects);
  }

  /** Advances the clock by `durationMs`, dispatching a tick at each deadline. */
  advanceClock(durationMs) {
    const endTime = this.now + durationMs;
    while (getNextDeadline(this.state) <= endTime) {
      this.now = getNextDeadline(this.state);
      this.dispatch("tick");
    }
    this.now = endTime;
  }

  getEffects(type) {
    return this.effects.filter((effect) => effect.type === type);
  }
}
