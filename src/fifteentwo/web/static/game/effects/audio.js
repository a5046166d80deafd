/** Speech synthesis, and sound effects that are synthesized so that there is nothing to fetch. */

/** @import { Preferences } from "../types.js" */

/** Each tone is [frequency in Hz, delay in seconds, duration in seconds]. */
const SOUNDS = {
  card: [[190, 0, 0.07]],
  peg: [
    [880, 0, 0.05],
    [1175, 0.07, 0.09],
  ],
  turn: [[660, 0, 0.25]],
  win: [
    [523, 0, 0.3],
    [659, 0.13, 0.3],
    [784, 0.26, 0.3],
    [1047, 0.39, 0.7],
  ],
  loss: [
    [392, 0, 0.35],
    [330, 0.2, 0.6],
  ],
};

/**
 * Browsers start audio and speech only during a user gesture. `change` follows switching a preference on, and
 * `touchend` is for iOS, which sends no `click` for a tap outside a control.
 */
const GESTURE_EVENTS = ["click", "touchend", "keydown", "change"];

/** @param {() => Preferences} getPreferences */
export function createAudio(getPreferences) {
  /** @type {AudioContext | undefined} */
  let context;
  let hasSpeechStarted = false;
  const isSpeechEnabled = () => getPreferences().speech && "speechSynthesis" in window;

  /** @param {string} text */
  function queueUtterance(text) {
    const utterance = new SpeechSynthesisUtterance(text);
    utterance.lang = "en";
    utterance.onstart = () => {
      hasSpeechStarted = true;
    };
    speechSynthesis.speak(utterance);
  }

  function unlockAudio() {
    if (getPreferences().sounds) {
      context ??= new AudioContext();
      context.resume();
    }
    /* Not every event counts as a gesture (the `touchend` of a scroll does not), so repeat until speech starts. */
    if (isSpeechEnabled() && !hasSpeechStarted && !speechSynthesis.speaking) queueUtterance("");
  }

  for (const type of GESTURE_EVENTS) addEventListener(type, unlockAudio);

  return {
    /**
     * Speaks `text`, interrupting the current utterance.
     * @param {string} text
     */
    speakText(text) {
      if (!isSpeechEnabled() || !text) return;
      speechSynthesis.cancel();
      queueUtterance(text);
    },

    /** @param {keyof typeof SOUNDS} name */
    playSound(name) {
      if (!getPreferences().sounds || !context) return;
      for (const [frequency, delay, duration] of SOUNDS[name]) {
        const startTime = context.currentTime + delay;
        const oscillator = new OscillatorNode(context, { type: "triangle", frequency });
        const envelope = new GainNode(context);
        envelope.gain
          .setValueAtTime(0.2, startTime)
          .exponentialRampToValueAtTime(0.001, startTime + duration);
        oscillator.connect(envelope).connect(context.destination);
        oscillator.start(startTime);
        oscillator.stop(startTime + duration);
      }
    },
  };
}
