/** The text of the guided game. It is loaded only for such a game. */

/** @import { View } from "../lib/types.js" */

/**
 * Returns each lesson's title and text. The keys are stored in `localStorage`.
 * @param {View} view
 */
export function buildLessons({ options: { target, laid_away, hints } }) {
  const quantity = laid_away === 2 ? "two cards" : "one card";
  const hintAdvice = hints ? " Unsure? Press Hint." : "";
  return {
    welcome: [
      "Welcome.",
      `The first to ${target} points wins, and the pegs keep the score. Begin by cutting the pack.`,
    ],
    draw: [
      "The dealer",
      "gets an extra hand to score, called the crib. The deal passes on after every hand.",
    ],
    ourCrib: [
      "Your crib.",
      `Give it ${quantity}: they score for you later. Keep pairs, runs and cards that add up to 15.${hintAdvice}`,
    ],
    theirCrib: [
      "Their crib.",
      `Give it ${quantity}, and try not to give a five, a pair or a fifteen. Keep those yourself.${hintAdvice}`,
    ],
    starter: ["The starter", "is shared. When the hands are counted, it is a fifth card for each of them."],
    heels: ["His heels.", "When the starter is a jack, the dealer pegs 2 at once."],
    lead: [
      "The play.",
      "Lay cards in turn, adding them up. An ace is 1, a picture 10. Lead a four or lower.",
    ],
    follow: [
      "The play.",
      "Add a card to the count. You peg for making 15 or 31, a pair or a run. An ace is 1 and a picture 10.",
    ],
    barred: ["31 is the limit.", "A card that would take the count past it is dimmed, and must wait."],
    fifteen: [
      "Fifteen two.",
      "Making the count 15 pegs 2. So avoid leaving it at 5, where any ten makes 15.",
    ],
    thirtyOne: [
      "Thirty-one.",
      "Making the count exactly 31 pegs 2. Then the count starts again from nothing.",
    ],
    pair: ["A pair.", "Matching the last card’s rank pegs 2. A third of that rank pegs 6, and a fourth 12."],
    run: ["A run.", "When the last three or more cards make a sequence, in any order, they peg 1 each."],
    go: [
      "Go",
      "is what you say when every card you hold would pass 31. It is said for you, and the others play on.",
    ],
    last: [
      "The last card",
      "of a count pegs 1 if it falls short of 31. Any cards still held start a new count.",
    ],
    show: [
      "The show.",
      "Each hand counts with the starter: 2 for every 15, 2 for a pair, and 1 a card for a run.",
    ],
    order: [
      "The dealer counts last,",
      "so near the finish the other side can win first. Tap any line to light its cards.",
    ],
    crib: ["The crib", "is the cards that everyone laid away. It is counted like a hand, for the dealer."],
    flush: [
      "A flush.",
      "Four cards of a suit in the hand score 4, or 5 if the starter matches. A crib needs all five.",
    ],
    nobs: ["His nobs.", "The jack of the same suit as the starter scores 1."],
    claim: [
      "Muggins.",
      "Count your own hand and claim the total. Any points that you miss go to your opponent.",
    ],
    again: [
      "That is a whole hand.",
      `On the board, your back peg jumps your front one to mark each score. Play on like this until someone reaches ${target}.`,
    ],
  };
}
