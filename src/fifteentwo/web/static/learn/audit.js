/** Verifies a game's record against its secret, and against this browser's deal log. */

import { Shuffler } from "./shuffle.js";

/**
 * @typedef {object} GameRecord as docs/programmers/records.md describes it
 * @property {string[]} players
 * @property {number | null} dealer
 * @property {{dealt: string[], crib_card?: string, cut?: number, starter?: string}[]} hands
 * @property {number} [resigned]
 * @property {{fingerprint: string, secret: string, salts: string[], draws: (number | null)[][]}} deals
 */
/**
 * @typedef {object} DealLog written by the game page (see lib/deal-log.js)
 * @property {string} fingerprint
 * @property {boolean} cutForDeal false where the dealer was known from the start
 * @property {string | null} salt
 * @property {number[]} cuts
 * @property {number[]} [unacknowledged] indexes in `cuts` of those that the server never acknowledged. The
 *   salt is sent with index 0
 * @property {number} [turn] of the last cut
 */
/** @typedef {{at: number, isAcknowledged: boolean}} SentCut */
/** @typedef {{state: "passed" | "failed" | "unverified", message: string}} Finding */
/** @typedef {{dealt: string[][], cribCard?: string, starter?: string, matches: boolean}} RecomputedHand */

const REPEATED_CUT_NOTE = "That is as it should be if you made that cut again on another device.";

/**
 * @param {boolean} isPassed
 * @param {string} passMessage
 * @param {string} failMessage
 * @returns {Finding}
 */
const createFinding = (isPassed, passMessage, failMessage) => ({
  state: isPassed ? "passed" : "failed",
  message: isPassed ? passMessage : failMessage,
});
/** @type {(message: string) => Finding} */
const createUnverifiedFinding = (message) => ({ state: "unverified", message });

/**
 * @param {GameRecord} record
 * @param {number} seat
 * @param {number[]} computerSeats the seats that never had a human player
 * @param {DealLog | null} dealLog
 */
export async function verifyDeals(record, seat, computerSeats, dealLog) {
  const shuffler = await Shuffler.fromSecret(record.deals.secret, record.deals.salts);
  const findings = [checkSecret(record, shuffler, dealLog)];
  /** @type {RecomputedHand[]} */
  const hands = [];
  if (!record.hands.length) return { findings, hands };

  const { lowestSeats, cuts } = await replayCutForDeal(record, shuffler);
  for (const [handIndex, hand] of record.hands.entries()) {
    const dealer = ((record.dealer ?? 0) + handIndex) % shuffler.seatCount;
    const { dealt, cribCard, starter } = await shuffler.deal(handIndex, dealer, hand.cut);
    const matches =
      `${dealt.map((cards) => cards.join(" "))}` === `${hand.dealt}` &&
      cribCard === hand.crib_card &&
      starter === (hand.starter ?? starter);
    hands.push({ dealt, cribCard, starter: hand.starter && starter, matches });
    if (hand.starter) cuts[(dealer + 1) % shuffler.seatCount].push(hand.cut ?? null);
  }

  findings.push(checkSalt(record, seat, dealLog), checkCuts(record, cuts[seat], dealLog));
  if (computerSeats.length) {
    // If the server chose the computer's salt or cuts, it could search for a favourable deal.
    const hasNoComputerInput = computerSeats.every(
      (computerSeat) =>
        !record.deals.salts[computerSeat] && cuts[computerSeat].every((cutIndex) => cutIndex === null),
    );
    const failMessage = "The record has salt or a chosen cut from the computer.";
    findings.push(
      createFinding(hasNoComputerInput, "The computer added no salt, and chose no cut.", failMessage),
    );
  }
  if (dealLog && dealLog.cutForDeal !== record.deals.draws.length > 0) {
    const discrepancy = dealLog.cutForDeal ? "leaves out the" : "has a";
    findings.push(
      createFinding(false, "", `The record ${discrepancy} cut for deal, unlike the game that you played.`),
    );
  } else if (record.deals.draws.length) {
    const passMessage = "The cut for deal gives the same first dealer.";
    findings.push(
      createFinding(
        `${lowestSeats}` === `${record.dealer}`,
        passMessage,
        "The cut for deal gives another dealer.",
      ),
    );
  } else {
    findings.push(createFinding(true, "There was no cut for deal, as in any rematch.", ""));
  }
  const mismatchedHandNumbers = hands.flatMap(({ matches }, handIndex) => (matches ? [] : [handIndex + 1]));
  const allHandsText = ["the one hand", "both hands"][hands.length - 1] ?? `all ${hands.length} hands`;
  const failMessage = `The cards differ in hand${mismatchedHandNumbers.length > 1 ? "s" : ""} ${mismatchedHandNumbers.join(", ")}.`;
  findings.push(
    createFinding(
      !mismatchedHandNumbers.length,
      `Shuffling again gives the same cards in ${allHandsText}.`,
      failMessage,
    ),
  );
  return { findings, hands };
}

/**
 * Returns the cuts in `dealLog` that selected a card. If there was no cut for deal, the first cut only
 * carried the salt and is omitted.
 * @param {DealLog} dealLog
 * @returns {SentCut[]}
 */
export function getLoggedCuts({ cutForDeal, salt, cuts, unacknowledged = [] }) {
  const sentCuts = cuts.map((at, index) => ({ at, isAcknowledged: !unacknowledged.includes(index) }));
  return sentCuts.slice(salt && !cutForDeal ? 1 : 0);
}

/**
 * Returns the seats that cut lowest in the last round, and each seat's chosen deck indexes.
 * @param {GameRecord} record
 * @param {Shuffler} shuffler
 */
async function replayCutForDeal(record, shuffler) {
  let lowestSeats = [...Array(shuffler.seatCount).keys()];
  /** @type {(number | null)[][]} */
  const cuts = lowestSeats.map(() => []);
  for (const [round, cutIndexes] of record.deals.draws.entries()) {
    for (const [cutterIndex, seat] of lowestSeats.entries()) cuts[seat].push(cutIndexes[cutterIndex]);
    lowestSeats = await shuffler.cutForDeal(round, lowestSeats, cutIndexes);
  }
  return { lowestSeats, cuts };
}

/**
 * @param {GameRecord} record
 * @param {Shuffler} shuffler
 * @param {DealLog | null} dealLog
 */
function checkSecret({ deals }, { fingerprint }, dealLog) {
  if (fingerprint !== deals.fingerprint)
    return createFinding(false, "", "The secret does not fit its fingerprint.");
  if (!dealLog)
    return createUnverifiedFinding(
      "The secret fits the record’s fingerprint, but this browser never saw that.",
    );
  return createFinding(
    fingerprint === dealLog.fingerprint,
    "The secret fits the fingerprint that this browser was shown.",
    "The secret does not fit the fingerprint that this browser was shown.",
  );
}

/**
 * @param {GameRecord} record
 * @param {number} seat
 * @param {DealLog | null} dealLog
 */
function checkSalt({ deals }, seat, dealLog) {
  if (!dealLog?.salt) return createUnverifiedFinding("This browser does not remember your salt.");
  if (dealLog.unacknowledged?.includes(0) && deals.salts[seat] !== dealLog.salt) {
    return createUnverifiedFinding(
      `The server never confirmed this browser’s salt, and the record has another. ${REPEATED_CUT_NOTE}`,
    );
  }
  return createFinding(
    deals.salts[seat] === dealLog.salt,
    "Your salt, a random number from this browser, went into the shuffle.",
    "The salt in the record is not the one that this browser sent.",
  );
}

/**
 * @param {GameRecord} record
 * @param {(number | null)[]} recordedCuts this seat's cuts
 * @param {DealLog | null} dealLog
 */
function checkCuts(record, recordedCuts, dealLog) {
  const loggedCuts = dealLog ? getLoggedCuts(dealLog) : [];
  // In a log without `unacknowledged`, the last cut may have been in flight when someone resigned.
  const isInterrupted = record.resigned !== undefined && !record.hands.at(-1)?.starter;
  const lastCut = loggedCuts.at(-1);
  if (lastCut && isInterrupted && !dealLog?.unacknowledged) lastCut.isAcknowledged = false;
  const matchCount = countMatches(loggedCuts, recordedCuts);
  if (matchCount < 0) return createFinding(false, "", "The pack was not cut where you cut it.");
  if (matchCount === recordedCuts.length)
    return createFinding(true, "The pack was cut wherever you cut it.", "");
  if (matchCount < loggedCuts.length) {
    return createUnverifiedFinding(
      `The server never confirmed a cut from this browser, and the record lacks it. ${REPEATED_CUT_NOTE}`,
    );
  }
  return createUnverifiedFinding(
    matchCount
      ? `This browser remembers ${matchCount} of your ${recordedCuts.length} cuts, and the record agrees with it.`
      : "This browser does not remember your cuts.",
  );
}

/**
 * Returns the length of the longest common subsequence of `sentCuts` and `recordedCuts` that includes every
 * acknowledged cut, or -Infinity if there is none. `recordedCuts` may also hold cuts from other devices.
 * @param {SentCut[]} sentCuts
 * @param {(number | null)[]} recordedCuts
 */
function countMatches(sentCuts, recordedCuts) {
  // `lengths[count]` is the result for the cuts so far and the first `count` of `recordedCuts`.
  let lengths = Array(recordedCuts.length + 1).fill(0);
  for (const { at, isAcknowledged } of sentCuts) {
    const nextLengths = lengths.map((length) => (isAcknowledged ? -Infinity : length));
    for (const [index, recordedAt] of recordedCuts.entries()) {
      const withMatch = recordedAt === at ? lengths[index] + 1 : -Infinity;
      nextLengths[index + 1] = Math.max(nextLengths[index + 1], nextLengths[index], withMatch);
    }
    lengths = nextLengths;
  }
  return lengths[recordedCuts.length];
}
