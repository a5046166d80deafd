/** The shuffle of docs/players/fair-deals.md, reimplemented so that the browser can verify the deals. */

const RANKS = "A23456789TJQK";
const DECK = [...RANKS].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));

/** @param {(Uint8Array | string)[]} parts */
async function hashParts(...parts) {
  const bytes = parts.flatMap((part) => [
    ...(typeof part === "string" ? new TextEncoder().encode(part) : part),
  ]);
  return new Uint8Array(await crypto.subtle.digest("SHA-256", Uint8Array.from(bytes)));
}

/** @param {Uint8Array} bytes */
function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string[]} cards */
export function sortCards(cards) {
  return DECK.filter((card) => cards.includes(card));
}

export class Shuffler {
  #key;

  /**
   * @param {string} secret in hexadecimal
   * @param {string[]} salts by seat
   */
  static async fromSecret(secret, salts) {
    const bytes = Uint8Array.from(secret.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
    const key = await hashParts(bytes, ...(await Promise.all(salts.map((salt) => hashParts(salt)))));
    return new Shuffler(key, toHex(await hashParts(bytes)), salts.length);
  }

  /**
   * @param {Uint8Array} key
   * @param {string} fingerprint
   * @param {number} seatCount
   */
  constructor(key, fingerprint, seatCount) {
    this.#key = key;
    this.fingerprint = fingerprint;
    this.seatCount = seatCount;
  }

  /** @param {string} label */
  async #hashLabel(label) {
    return BigInt(`0x${toHex(await hashParts(this.#key, label))}`);
  }

  /** @param {string} label */
  async #shuffleDeck(label) {
    const sortKeys = await Promise.all(DECK.map((card) => this.#hashLabel(`${label} ${card}`)));
    const order = [...DECK.keys()].sort((left, right) => (sortKeys[left] < sortKeys[right] ? -1 : 1));
    return order.map((index) => DECK[index]);
  }

  /**
   * @param {string} label
   * @param {number | null | undefined} chosenIndex
   * @param {number} positionCount
   */
  async #resolveCutIndex(label, chosenIndex, positionCount) {
    return chosenIndex ?? Number((await this.#hashLabel(label)) % BigInt(positionCount));
  }

  /**
   * Runs one round of the cut for deal. Returns the seats that cut the lowest rank.
   * @param {number} round
   * @param {number[]} cuttingSeats
   * @param {(number | null)[]} chosenIndexes the deck index at which each of `cuttingSeats` cut
   */
  async cutForDeal(round, cuttingSeats, chosenIndexes) {
    const deck = await this.#shuffleDeck(`draw ${round}`);
    /** @type {number[]} */
    const takenIndexes = [];
    for (const [cutterIndex, seat] of cuttingSeats.entries()) {
      let index =
        (await this.#resolveCutIndex(`draw ${round} cut ${seat}`, chosenIndexes[cutterIndex], deck.length)) %
        deck.length;
      while (takenIndexes.includes(index)) index = (index + 1) % deck.length;
      takenIndexes.push(index);
    }
    const ranks = takenIndexes.map((index) => RANKS.indexOf(deck[index]?.[0]));
    return cuttingSeats.filter((_, cutterIndex) => ranks[cutterIndex] === Math.min(...ranks));
  }

  /**
   * @param {number} handIndex
   * @param {number} dealer
   * @param {number} [cutIndex] the deck index of the cut, if a human chose it
   */
  async deal(handIndex, dealer, cutIndex) {
    const { seatCount } = this;
    const deck = await this.#shuffleDeck(`hand ${handIndex}`);
    const dealtCards = deck.splice(0, seatCount * (seatCount === 2 ? 6 : 5));
    const dealt = Array.from({ length: seatCount }, (_, seat) =>
      sortCards(dealtCards.filter((_, index) => (dealer + 1 + index) % seatCount === seat)),
    );
    const cribCard = seatCount === 3 ? deck.shift() : undefined;
    return {
      dealt,
      cribCard,
      starter: deck[await this.#resolveCutIndex(`hand ${handIndex} cut`, cutIndex, deck.length)],
    };
  }
}
