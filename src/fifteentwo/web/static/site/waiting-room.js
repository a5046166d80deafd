/** The waiting room: shares the invitation, changes seats, and opens the game when all seats are filled. */

import { sendRequest } from "../lib/api.js";
import { getById, getDialog, setText } from "../lib/dom.js";
import { LiveConnection } from "../lib/live.js";
import { copyElementText } from "./clipboard.js";
import { onPress } from "./forms.js";
import { refreshLiveElements } from "./refresh.js";
import { createSeatRecoveryPanel } from "./seat-recovery.js";

/** @import { View } from "../lib/types.js" */

const { game: gameId = "", message } = getById("waiting-room").dataset;
const gamePath = `/api/games/${gameId}`;

/** The index of the seat for which the level dialog was opened. */
let selectedSeat = 0;

const setStatus = (/** @type {string} */ text) => setText(getById("waiting-status"), text);

const connection = new LiveConnection(gameId, {
  onView: renderView,
  onConnection: (isConnected) => isConnected || setStatus("Connection lost. Trying again…"),
  onGone: () => location.reload(),
});

/** @param {View} view */
async function renderView({ phase, seats, seat, side }) {
  if (phase !== "waiting") return handleWaitingEnded(phase);
  const openSeatCount = seats.filter((otherSeat) => otherSeat.open).length;
  const partner = seats.find(
    (otherSeat, seatIndex) => otherSeat.side === side && seatIndex !== seat && !otherSeat.open,
  );
  const missingPlayersText = ["one more player", "two more players", "three more players"][openSeatCount - 1];
  setStatus(`${partner ? `${partner.name} is your partner. ` : ""}Waiting for ${missingPlayersText}…`);
  await refreshLiveElements();
}

/** @param {View["phase"]} phase */
function handleWaitingEnded(phase) {
  connection.close();
  // Do not reload while a guest is entering a PIN or viewing a one-time code. Show a link instead.
  if (phase !== "cancelled" && document.querySelector("#seat-recovery :is(form, .copy-panel)")) {
    setStatus("The game has begun.");
    getById("go-to-game").hidden = false;
    getById("go-to-game").scrollIntoView({ block: "nearest" });
  } else {
    location.reload();
  }
}

/** @param {object} change */
async function updateSeats(change) {
  await renderView(await sendRequest("POST", `${gamePath}/seats`, change));
}

onPress("copy", () => copyElementText(getById("link")));

onPress("share", async () => {
  // `navigator.share` is undefined on plain HTTP, and rejects if its sheet is dismissed.
  if (navigator.share)
    await navigator.share({ text: message, url: getById("link").textContent }).catch(() => {});
  else getDialog("share-dialog").showModal();
});

onPress("open-level-dialog", ({ dataset }) => {
  selectedSeat = Number(dataset.seat);
  getDialog("level-dialog").showModal();
});

onPress("assign-computer", async (button) => {
  await updateSeats({ seat: selectedSeat, level: button.getAttribute("value") });
  getDialog("level-dialog").close();
  getById(`change-${selectedSeat}`)?.focus();
});

onPress("open-seat", ({ dataset }) => updateSeats({ seat: Number(dataset.seat), level: "friend" }));

onPress("make-partner", async ({ dataset }) => {
  await updateSeats({ swap: [Number(dataset.seat), Number(dataset.partner)] });
  getById("seats-title").focus();
});

onPress("open-cancel-dialog", () => getDialog("cancel-dialog").showModal());

onPress("cancel", async () => {
  await renderView(await sendRequest("DELETE", `${gamePath}/invite`));
});

getById("seat-recovery")?.append(createSeatRecoveryPanel(gameId, getById("seat-recovery").dataset.name));
