/** The game page's state, actions and effects. Times are milliseconds on the `performance.now()` clock. */

/** @import { GameEvent, Hint, Line, Move, Remark, Verdict, View } from "../lib/types.js" */

/**
 * The property names are stored in `localStorage`.
 * @typedef {object} Preferences
 * @property {"relaxed" | "normal" | "fast"} pace
 * @property {boolean} oneTap
 * @property {boolean} cutForMe
 * @property {boolean} playForced
 * @property {boolean} countFirst
 * @property {boolean} coach
 * @property {boolean} fourColour
 * @property {boolean} sounds
 * @property {boolean} speech
 * @property {boolean} shortcuts
 */

/** @typedef {{card: string, seat: number}} PlayedCard */

/**
 * The cards and scores after the events shown so far.
 * @typedef {object} Table
 * @property {number | null} dealer
 * @property {number[]} scores by side
 * @property {number[]} backPegs by side
 * @property {GameEvent | null} dealerCut the latest `draw` event, until the deal
 * @property {string[]} hand
 * @property {number[]} handSizes by seat
 * @property {number} cribSize
 * @property {number | null} lastDiscardSeat
 * @property {string | null} starter
 * @property {PlayedCard[]} pile
 * @property {PlayedCard[][]} previousPiles the piles of this hand's earlier counts
 * @property {number} count
 * @property {number[]} goSeats the seats that have said go in this count
 * @property {string[]} highlightedCards
 * @property {GameEvent | null} lastCall the event whose call or text is displayed
 * @property {GameEvent | null} currentShow the hand or crib that is displayed
 * @property {GameEvent[]} completedShows this hand's finished counts
 * @property {number} calledLineCount the number of lines of `currentShow` that are displayed
 * @property {boolean} isCountComplete whether the total of `currentShow` is displayed
 * @property {GameEvent | null} result
 */

/**
 * @typedef {object} Playback
 * @property {GameEvent[]} events all that are known; event `n` is at index `n - 1`
 * @property {number} shownCount the number of events applied to `table`
 * @property {number} lastSeenEvent events up to this number are applied without delay
 * @property {Table} table
 * @property {"idle" | "countPending" | "counting" | "presented" | "paused"} status see playback.js
 * @property {number} calledLineCount of the count in progress
 * @property {boolean} isSkippingLines whether the count in progress jumps to its total
 * @property {number} resumeAt the earliest time of the next event or line
 * @property {number} skippableAt requests to skip are ignored before this time
 * @property {{event: GameEvent, expiresAt: number}[]} recentScores those that stay displayed at the fast pace
 */

/**
 * What the player has entered but not submitted.
 * @typedef {object} Selection
 * @property {string[]} cards
 * @property {string} claimDigits
 * @property {number} cutDepth from 0 to 1
 * @property {string} error why the last input was rejected
 */

/**
 * A move that the coach has intercepted.
 * @typedef {object} CoachWarning
 * @property {Move} move
 * @property {Verdict | null} verdict null if the request for it failed
 * @property {number} overridableAt from this time, submitting the same move again makes it
 */

/**
 * @typedef {object} Guide
 * @property {Record<string, string[]>} lessons each lesson's title and text, by key
 * @property {string[]} completedLessons
 * @property {{key: string, context: string} | null} currentLesson displayed until its turn or event is over
 */

/**
 * @typedef {object} ChatEntryState
 * @property {number} afterEvent the number of the event that must be shown first, as the entry may reveal it
 * @property {boolean} isNew whether it arrived while this page was open
 * @property {boolean} isAnnounced
 */
/** @typedef {Remark & ChatEntryState} ChatEntry */

/**
 * One game's messages and notes. Entries are numbered from 1.
 * @typedef {object} ChatLog
 * @property {string} gameId
 * @property {ChatEntry[]} entries those loaded, oldest first
 * @property {number} readNumber the last entry that this browser has read
 * @property {number} initialReadNumber `readNumber` when the page was loaded
 * @property {boolean} isLoading whether a page of unread entries has been requested
 */

/**
 * @typedef {object} ChatPageRequest
 * @property {string} gameId
 * @property {number} [before] an entry number; without it, the latest page
 * @property {boolean} [isManual] whether the player asked for it
 */

/** @typedef {{status: number, detail: string}} RequestError */
/** @typedef {{title: string, text: string}} Note from a hint, the coach or the guide */

/**
 * @typedef {object} GameState
 * @property {number} now the time of the last action
 * @property {number} random a uniform sample from [0, 1), drawn for the last action
 * @property {Effect[]} effects those that the last action requested
 * @property {View} view the latest from the server, which may be ahead of `playback`
 * @property {Playback} playback
 * @property {Preferences} preferences
 * @property {Selection} selection
 * @property {{rank: string, repeatCount: number}} typedRank the last rank key pressed
 * @property {number} submittedTurn moves for turns up to this one are no longer offered
 * @property {{move: Move, count: number} | null} optimisticMove displayed ahead of its event
 * @property {{turn: number, dueAt: number}} automaticMove `dueAt` is Infinity once it has been submitted
 * @property {{turn: number, response: Hint | null} | null} hint `response` is null while it loads
 * @property {CoachWarning | null} coachWarning
 * @property {Guide | null} guide
 * @property {string} dismissedNote the text of the current note, if the player has closed it
 * @property {ChatLog[]} chatLogs the previous game's, if it is displayed, then this game's
 * @property {string} chatSeats `view.seats` as JSON, when the previous game's chat was last requested
 * @property {{text: string, sender?: string, dialog: string | null, expiresAt: number} | null} toast
 * @property {string | null} dialog the open dialog's id, without its `-dialog` suffix
 * @property {GameEvent | null} recountedShow the content of the recount dialog
 * @property {number} rematchEnabledAt Infinity while a rematch request is in flight
 * @property {boolean} isAwaitingRematch whether the page navigates to the next game when it starts
 * @property {string[]} loadedReleases the server releases that need no reload
 * @property {boolean} isLoaded whether the deferred modules and styles have arrived
 * @property {boolean} isConnected
 * @property {boolean} isRetryingMove
 * @property {boolean} isHidden whether the tab is in the background
 * @property {boolean} hasSidebar whether the viewport has room for the history and the chat
 * @property {boolean} isChatFocused
 */

/**
 * @typedef {Partial<Pick<GameState, "isConnected" | "isRetryingMove" | "isHidden" | "hasSidebar" | "isChatFocused"
 *   | "isLoaded" | "preferences">>} Environment
 */

/**
 * @typedef {{type: "start" | "tick" | "submitSelection" | "skipDelay" | "beginCount" | "requestHint"
 *     | "skipCoachCheck" | "dismissNote" | "requestRematch" | "resign" | "archiveGame" | "openSeatRecovery"
 *     | "announceStatus"}
 *   | {type: "updateEnvironment", changes: Environment}
 *   | {type: "receiveView", view: View}
 *   | {type: "receiveRematch" | "receiveResignation", view: View | null}
 *   | {type: "tapCard", card: string}
 *   | {type: "typeRank", rank: string}
 *   | {type: "typeClaimKey", key: string}
 *   | {type: "selectCards", cards: string[]}
 *   | {type: "setCutDepth", depth: number}
 *   | {type: "rejectMove", move: Move}
 *   | {type: "receiveVerdict", move: Move, verdict: Verdict | null}
 *   | {type: "receiveHint", turn: number, hint: Hint | null}
 *   | {type: "setPreference", name: string, value: string | boolean}
 *   | {type: "setDialog", dialog: string | null}
 *   | {type: "openRecount", eventNumber: number}
 *   | {type: "replayCount", panel: "show" | "recount"}
 *   | {type: "navigate", path: string}
 *   | {type: "showToast", text: string}
 *   | {type: "sendChatMessage", text: string, isTyped: boolean}
 *   | {type: "loadEarlierChat", gameId: string}
 *   | {type: "receiveChatPage", request: ChatPageRequest, entries: Remark[], error: RequestError | null}
 *   | {type: "syncReadMarker", gameId: string, readNumber: number}} Action
 */

/**
 * @typedef {{type: "sendMove", move: Move, isFirstCut: boolean}
 *   | {type: "fetchVerdict", move: Move}
 *   | {type: "fetchHint", turn: number}
 *   | {type: "fetchChatPage", request: ChatPageRequest}
 *   | {type: "sendChatMessage", text: string, isTyped: boolean}
 *   | {type: "sendRematch"}
 *   | {type: "sendResignation", isLeaving: boolean}
 *   | {type: "archiveGame"}
 *   | {type: "navigate", path: string}
 *   | {type: "reloadPage", release: string}
 *   | {type: "savePreferences", preferences: Preferences}
 *   | {type: "saveLessons", lessons: string[]}
 *   | {type: "saveReadMarker", gameId: string, readNumber: number}
 *   | {type: "focusElement", id: string}
 *   | {type: "replayCount", panel: "show" | "recount"}
 *   | {type: "loadSeatRecovery"}
 *   | {type: "showConfetti" | "announceStatus"}
 *   | {type: "announceEvent" | "announceCount", event: GameEvent}
 *   | {type: "announceLine", line: Line}} Effect
 */

/** @typedef {{[Type in Effect["type"]]?: (effect: Effect & {type: Type}) => unknown}} EffectHandlers */
/** @typedef {{getState: () => GameState, dispatch: (action: Action) => void}} GameStore */

export {};
