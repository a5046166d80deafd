/** The page that audits a finished game's deals. */

import { ApiError, sendRequest } from "../lib/api.js";
import { createChipList } from "../lib/cards.js";
import { loadDealLog } from "../lib/deal-log.js";
import { createElement, getById } from "../lib/dom.js";
import { getLoggedCuts, verifyDeals } from "./audit.js";
import "./components.js";

/** @import { Finding, GameRecord, RecomputedHand, SentCut } from "./audit.js" */

const STATE_ICONS = { passed: ["✓", "Passed"], failed: ["✕", "Failed"], unverified: ["?", "Not checked"] };

const { game: gameId = "", seat, computers: computerSeatsJson = "" } = getById("deals").dataset;
const dealLog = loadDealLog(gameId);

/**
 * @param {Finding["state"]} state
 * @param {string} outcome
 * @param {...(string | Node)} detail
 */
function showOutcome(state, outcome, ...detail) {
  getById("deals").classList.add(state);
  getById("outcome").textContent = outcome;
  getById("detail").replaceChildren(...detail);
}

/** @param {SentCut} cut */
function formatCut({ at, isAcknowledged }) {
  return isAcknowledged ? `${at}` : `${at} (not confirmed)`;
}

/** @param {GameRecord} record */
function renderAuditValues(record) {
  const entries = [
    ["The secret, now revealed", record.deals.secret],
    ["The fingerprint that you were shown", dealLog?.fingerprint],
    ["Your salt", dealLog?.salt],
    ["Your cuts, as places in the pack", dealLog && getLoggedCuts(dealLog).map(formatCut).join(", ")],
  ];
  for (const [name, value] of entries) {
    const valueNode = value ? createElement("code", { translate: "no" }, value) : "None in this browser";
    getById("audit-values").append(createElement("dt", null, name), createElement("dd", null, valueNode));
  }
  getById("evidence").hidden = false;
}

/**
 * @param {string[]} players
 * @param {RecomputedHand} hand
 * @param {number} handIndex
 */
function renderHand(players, { dealt, cribCard, starter, matches }, handIndex) {
  const createRow = (/** @type {string} */ name, /** @type {string[]} */ cards) =>
    createElement(
      "div",
      null,
      createElement("dt", null, createElement("bdi", null, name)),
      createElement("dd", null, createChipList(cards)),
    );
  return createElement(
    "div",
    { class: "recomputed-hand" },
    createElement(
      "h3",
      null,
      `Hand ${handIndex + 1}`,
      !matches && createElement("span", { class: "error" }, ": the record differs"),
    ),
    createElement(
      "dl",
      null,
      dealt.map((cards, seatIndex) =>
        createRow(seatIndex === Number(seat) ? "You" : players[seatIndex], cards),
      ),
      cribCard && createRow("To the crib", [cribCard]),
      starter && createRow("Starter", [starter]),
    ),
  );
}

/** @param {GameRecord} record */
async function runAudit(record) {
  renderAuditValues(record);
  if (!crypto.subtle) {
    getById("cli-instructions").hidden = false;
    const explanation = "Browsers allow the arithmetic only at an https address, and this one is plain http.";
    return showOutcome(
      "unverified",
      "This page cannot do the check here",
      `${explanation} A command does the same check:`,
    );
  }
  const { findings, hands } = await verifyDeals(record, Number(seat), JSON.parse(computerSeatsJson), dealLog);
  for (const { state, message } of findings) {
    const [symbol, label] = STATE_ICONS[state];
    const icon = createElement("span", { class: "state-icon", role: "img", "aria-label": label }, symbol);
    getById("checks").append(createElement("li", { class: state }, icon, message));
  }
  getById("hands").append(...hands.map((hand, handIndex) => renderHand(record.players, hand, handIndex)));
  getById("recomputed-deals").hidden = !hands.length;

  const hasFinding = (/** @type {Finding["state"]} */ state) =>
    findings.some((finding) => finding.state === state);
  if (hasFinding("failed")) {
    showOutcome(
      "failed",
      "This record fails the check",
      "Download it, and show it to whoever runs this site.",
    );
  } else if (!hands.length) {
    showOutcome("unverified", "No cards were dealt", "This game ended before the first hand.");
  } else if (hasFinding("unverified")) {
    const helpText = "For the whole proof, open this page in the browser that you played the game in.";
    showOutcome("unverified", "The cards match the secret", helpText);
  } else {
    showOutcome(
      "passed",
      "These deals were fair",
      "Your browser has just shuffled every hand again for itself.",
    );
  }
}

try {
  await runAudit(await sendRequest("GET", `/api/games/${gameId}/record`));
} catch (error) {
  if (!(error instanceof ApiError)) throw error;
  showOutcome(
    "unverified",
    "The record did not arrive",
    `${error.detail} `,
    createElement("a", { href: location.href }, "Try again"),
  );
}
