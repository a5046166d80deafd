// Generated from the server's OpenAPI document by scripts/generate. Do not edit.

export type Cards = string[];
/**
 * The type of a scoring combination.
 */
export type CombinationKind = "fifteen" | "thirty-one" | "pair" | "run" | "flush" | "nobs";
export type Drill = "discard" | "pegging";
export type EventKind =
  | "draw"
  | "deal"
  | "discard"
  | "starter"
  | "heels"
  | "play"
  | "go"
  | "last"
  | "restart"
  | "reveal"
  | "show"
  | "muggins"
  | "uncounted"
  | "resign"
  | "over";
export type Phase = "opening" | "deal" | "discard" | "cut" | "play" | "claim" | "over";
/**
 * The phases before the rules' own.
 */
export type SetupPhase = "waiting" | "cancelled";
export type Level = "easy" | "normal" | "hard";
export type MoveKind = "cut" | "discard" | "play" | "claim";
export type JsonValue = unknown;

export interface Schemas {
  BestHand: BestHand;
  CardChoiceRequest: CardChoiceRequest;
  Cards: Cards;
  CombinationKind: CombinationKind;
  CountCalculation: CountCalculation;
  CountLine: CountLine;
  CountingCallRequest: CountingCallRequest;
  CountingCallResult: CountingCallResult;
  CountingGrade: CountingGrade;
  CountingQuestion: CountingQuestion;
  CountingTotalRequest: CountingTotalRequest;
  DealCommitment: DealCommitment;
  DealsJson: DealsJson;
  DiscardCalculation: DiscardCalculation;
  DiscardOption: DiscardOption;
  Drill: Drill;
  DrillPlayedCard: DrillPlayedCard;
  DrillQuestion: DrillQuestion;
  ErrorPeriod: ErrorPeriod;
  ErrorResponse: ErrorResponse;
  EventKind: EventKind;
  EventLine: EventLine;
  FriendResultCounts: FriendResultCounts;
  GameEvent: GameEvent;
  GameListEntry: GameListEntry;
  GameOptions: GameOptions;
  GameStatistics: GameStatistics;
  GameView: GameView;
  HandJson: HandJson;
  HealthStatus: HealthStatus;
  Hint: Hint;
  Invitation: Invitation;
  JoinRequest: JoinRequest;
  JsonValue: JsonValue;
  LegalMove: LegalMove;
  Level: Level;
  LevelResultCounts: LevelResultCounts;
  Link: Link;
  LuckByStage: LuckByStage;
  LuckComparison: LuckComparison;
  LuckEstimate: LuckEstimate;
  MatchRequest: MatchRequest;
  MatchStatus: MatchStatus;
  MoveKind: MoveKind;
  MoveReply: MoveReply;
  MoveRequest: MoveRequest;
  NewGameRequest: NewGameRequest;
  PeggedCard: PeggedCard;
  PeggingCount: PeggingCount;
  PeggingScore: PeggingScore;
  Phase: Phase;
  PlayOption: PlayOption;
  PlayerAccess: PlayerAccess;
  PlayerWithRecoveryCode: PlayerWithRecoveryCode;
  RecordJson: RecordJson;
  RecoveryRequest: RecoveryRequest;
  RematchStatus: RematchStatus;
  ResigningPlayer: ResigningPlayer;
  ResultAttribution: ResultAttribution;
  ResultCounts: ResultCounts;
  RetryRequest: RetryRequest;
  Review: Review;
  ReviewAttributions: ReviewAttributions;
  ReviewCountLine: ReviewCountLine;
  ReviewDecision: ReviewDecision;
  ReviewOptions: ReviewOptions;
  ReviewPlayedCard: ReviewPlayedCard;
  ReviewShow: ReviewShow;
  ReviewStep: ReviewStep;
  ScoreAverage: ScoreAverage;
  SeatGrant: SeatGrant;
  SeatInfo: SeatInfo;
  SeatLinkRequest: SeatLinkRequest;
  SeatStatus: SeatStatus;
  SeatingRequest: SeatingRequest;
  SecretChangeRequest: SecretChangeRequest;
  SecretRequest: SecretRequest;
  SeriesAccess: SeriesAccess;
  SetupPhase: SetupPhase;
  SignInRequest: SignInRequest;
  SignUpRequest: SignUpRequest;
  SignedInPlayer: SignedInPlayer;
  SocketError: SocketError;
  SocketRequest: SocketRequest;
  StatisticsResponse: StatisticsResponse;
  TalkEntry: TalkEntry;
  TalkPage: TalkPage;
  TalkRequest: TalkRequest;
  TypedCountLine: TypedCountLine;
  TypedDiscardHint: TypedDiscardHint;
  TypedDiscardOption: TypedDiscardOption;
  TypedHandCount: TypedHandCount;
  Verdict: Verdict;
  WatchedRequest: WatchedRequest;
}
/**
 * The player's highest-scoring hand or crib, and its game.
 */
export interface BestHand {
  /**
   * The game's id.
   */
  game: string;
  /**
   * When the game ended, as a Unix time.
   */
  finished: number;
  /**
   * The opponents' names.
   */
  opponents: (string | null)[];
  won: boolean;
  /**
   * 1 for a skunk and 2 for a double skunk, given if `won` and otherwise taken.
   */
  skunk: 0 | 1 | 2;
  /**
   * The final score of the player's side, then the highest opposing one.
   */
  scores: number[];
  /**
   * The initial score of the player's side, then the highest opposing one.
   */
  start: number[];
  /**
   * The points lost by the player's decisions.
   */
  error: number;
  /**
   * The points lost per 100 decisions. Null if the player made none.
   */
  error_rate: number | null;
  resigned: ResigningPlayer | null;
  points: number;
  /**
   * The four cards, without the starter.
   */
  cards: string[];
  starter: string;
  crib: boolean;
}
/**
 * The player who resigned a game.
 */
export interface ResigningPlayer {
  name: string | null;
  /**
   * Whether it is the player whom the statistics describe.
   */
  you: boolean;
}
export interface CardChoiceRequest {
  /**
   * @maxItems 6
   */
  cards: string[];
}
export interface CountCalculation {
  /**
   * The cards read so far. One that was typed without a suit is its rank alone.
   */
  cards: string[];
  /**
   * How many are needed.
   */
  size: number;
  count: TypedHandCount | null;
}
/**
 * The score of a typed hand or crib. A card's code may lack its suit, or have X for any ten-card.
 */
export interface TypedHandCount {
  /**
   * The four cards, without the starter.
   */
  cards: string[];
  starter: string;
  /**
   * Whether the cards were scored as a crib.
   */
  crib: boolean;
  total: number;
  /**
   * The spoken call of the whole count.
   */
  call: string;
  lines: TypedCountLine[];
  /**
   * Sentences about assumptions, a zero score, a shortcut or a combination that nearly scored.
   */
  notes: string[];
}
/**
 * One scoring combination of typed cards.
 */
export interface TypedCountLine {
  kind: CombinationKind;
  /**
   * The spoken call, such as "fifteen two".
   */
  call: string;
  cards: string[];
  points: number;
  /**
   * The running total, including this line.
   */
  total: number;
  /**
   * The index of each card in the hand, with 4 for the starter. Present if a card is X or has no suit.
   */
  indexes?: number[];
}
/**
 * One scoring combination of a hand or crib.
 */
export interface CountLine {
  kind: CombinationKind;
  /**
   * The spoken call, such as "fifteen two".
   */
  call: string;
  cards: string[];
  points: number;
  /**
   * The running total, including this line.
   */
  total: number;
}
export interface CountingCallRequest {
  /**
   * As the last call returned it.
   *
   * @maxItems 20
   */
  found?: number[];
  kind: "fifteen" | "pair" | "run" | "flush" | "nobs";
  /**
   * @maxItems 6
   */
  cards: string[];
}
/**
 * The result of calling one combination in the counting drill.
 */
export interface CountingCallResult {
  /**
   * Whether the cards score as called and were not already counted.
   */
  right: boolean;
  /**
   * The spoken call if `right`, otherwise the reason for rejecting it.
   */
  why: string;
  /**
   * The indexes in the whole count of the combinations called so far. Send it with the next call.
   */
  found: number[];
  /**
   * The combinations in `found`, in that order.
   */
  lines: CountLine[];
}
/**
 * The whole count of a counting drill, compared with the player's answer.
 */
export interface CountingGrade {
  /**
   * The four cards, without the starter.
   */
  cards: string[];
  starter: string;
  /**
   * Whether the cards were scored as a crib.
   */
  crib: boolean;
  total: number;
  /**
   * The spoken call of the whole count.
   */
  call: string;
  lines: CountLine[];
  /**
   * Sentences about a zero score, a shortcut or a combination that nearly scored.
   */
  notes: string[];
  /**
   * Whether the answer equals `total`. For a total of 0, 19 is also correct.
   */
  right: boolean;
  /**
   * A sentence that compares the answer with `total`.
   */
  why: string;
  /**
   * The indexes in `lines` that were not called. Empty if the answer was a total.
   */
  missed: number[];
}
/**
 * A hand or crib to count.
 */
export interface CountingQuestion {
  /**
   * The seed of the position.
   */
  number: number;
  /**
   * The four cards, without the starter.
   */
  cards: string[];
  starter: string;
  /**
   * Whether the cards are a crib.
   */
  crib: boolean;
}
export interface CountingTotalRequest {
  /**
   * As the last call returned it.
   *
   * @maxItems 20
   */
  found?: number[];
  total?: number | null;
}
export interface DealCommitment {
  fingerprint: string;
  /**
   * Null until the game is over.
   */
  secret: string | null;
}
/**
 * The inputs of the verifiable shuffle.
 */
export interface DealsJson {
  /**
   * The SHA-256 digest of the secret, in hexadecimal.
   */
  fingerprint: string;
  /**
   * 32 bytes, in hexadecimal.
   */
  secret: string;
  /**
   * By seat. Empty for a seat that supplied none.
   */
  salts: string[];
  /**
   * For each round of the cut for deal, the deck index that each cutting seat chose, or null.
   */
  draws: (number | null)[][];
}
export interface DiscardCalculation {
  /**
   * The cards read so far. One that was typed without a suit is its rank alone.
   */
  cards: string[];
  /**
   * How many are needed.
   */
  size: number;
  hint: TypedDiscardHint | null;
}
/**
 * Hard's discard from a typed hand. A card's code may lack its suit, or have X for any ten-card.
 */
export interface TypedDiscardHint {
  /**
   * The cards to discard.
   */
  cards: string[];
  /**
   * The explanation, in complete sentences.
   */
  why: string;
  /**
   * Every distinct discard, best first.
   */
  options: TypedDiscardOption[];
  /**
   * Sentences about what was assumed. Absent if nothing was.
   */
  notes?: string[];
}
/**
 * Hard's evaluation of one discard from typed cards.
 */
export interface TypedDiscardOption {
  cards: string[];
  /**
   * The average score of the kept cards, with the starter.
   */
  hand: number;
  /**
   * The average score of the crib, whoever owns it.
   */
  crib: number;
  /**
   * The average points that this side pegs, minus its opponents'.
   */
  play: number;
  /**
   * The win probability, from 0 to 1. Null with three or four seats.
   */
  win: number | null;
  /**
   * This side's average points in this hand, minus its opponents'.
   */
  points: number;
}
/**
 * Hard's evaluation of one legal discard.
 */
export interface DiscardOption {
  cards: string[];
  /**
   * The average score of the kept cards, with the starter.
   */
  hand: number;
  /**
   * The average score of the crib, whoever owns it.
   */
  crib: number;
  /**
   * The average points that this side pegs, minus its opponents'.
   */
  play: number;
  /**
   * The win probability, from 0 to 1. Null with three or four seats.
   */
  win: number | null;
  /**
   * This side's average points in this hand, minus its opponents'.
   */
  points: number;
}
/**
 * A card played before the position of a pegging drill.
 */
export interface DrillPlayedCard {
  /**
   * 0 for the player, 1 for the opponent.
   */
  seat: number;
  card: string;
}
/**
 * A position of the discard or pegging drill. The player is seat 0.
 */
export interface DrillQuestion {
  /**
   * The seed of the position.
   */
  number: number;
  /**
   * The player's score, then the opponent's.
   */
  scores: number[];
  /**
   * Whether the player is the dealer.
   */
  dealer: boolean;
  /**
   * The cards that the player holds.
   */
  hand: string[];
  /**
   * The number of cards to choose.
   */
  choose: number;
  /**
   * The cards that can be chosen.
   */
  legal: string[];
  /**
   * The player's discard. Empty in the discard drill.
   */
  laid_away: string[];
  /**
   * Null in the discard drill.
   */
  starter: string | null;
  plays: DrillPlayedCard[];
  /**
   * The number of `plays` that belong to earlier counts.
   */
  spent: number;
  /**
   * The current count.
   */
  count: number;
}
/**
 * The points lost by the player's decisions in consecutive games.
 */
export interface ErrorPeriod {
  /**
   * The number of the period's first game, where the player's oldest game is 1.
   */
  first: number;
  /**
   * The number of the period's last game.
   */
  last: number;
  /**
   * When the last game ended, as a Unix time.
   */
  finished: number;
  /**
   * The points lost per game.
   */
  points: number;
  /**
   * The number of games, excluding those in which the player made no decision.
   */
  game_count: number;
  decision_count: number;
  /**
   * The points lost per 100 decisions.
   */
  error_rate: number;
}
export interface ErrorResponse {
  /**
   * A sentence for the player.
   */
  detail: string;
}
export interface EventLine {
  kind: CombinationKind;
  /**
   * The spoken call, such as "fifteen two".
   */
  call: string;
  cards: string[];
  points: number;
  /**
   * The running total, including this line.
   */
  total: number;
  /**
   * By side, once this line is pegged.
   */
  scores: number[];
}
/**
 * Results against one person.
 */
export interface FriendResultCounts {
  games: number;
  wins: number;
  losses: number;
  skunks_given: number;
  skunks_taken: number;
  /**
   * Null for a seat without a name.
   */
  name: string | null;
}
export interface GameEvent {
  /**
   * From 1.
   */
  n: number;
  type: EventKind;
  /**
   * From 0.
   */
  hand: number;
  seat: number | null;
  /**
   * Only a `draw` has nulls, for the seats that did not cut.
   */
  cards: (string | null)[];
  /**
   * Pegged by this event.
   */
  points: number;
  /**
   * The front pegs by side, after this event.
   */
  scores: number[];
  /**
   * The back pegs.
   */
  back: number[];
  /**
   * A sentence for this seat.
   */
  text: string;
  /**
   * What is said aloud, or empty.
   */
  call: string;
  crib?: boolean;
  starter?: string;
  title?: string;
  /**
   * How many cards were dealt to each seat, or discarded.
   */
  size?: number;
  /**
   * How many cards were dealt straight to the crib.
   */
  to_crib?: number;
  count?: number;
  lines?: EventLine[];
  total?: number;
  claim?: number | null;
  /**
   * Sentences on zeros, near misses, shortcuts and claims.
   */
  notes?: string[];
  winner?: number;
  skunks?: number[];
}
export interface GameListEntry {
  /**
   * `waiting` while a seat is open. `opening` is the cut for deal, or a plain cut if `dealer` is known.
   */
  phase: Phase | SetupPhase;
  /**
   * By side.
   */
  scores: number[];
  /**
   * The seats that have a move to make.
   */
  waiting: number[];
  /**
   * A side.
   */
  winner: number | null;
  /**
   * By side: 1 for a skunk, and 2 for a double skunk.
   */
  skunks: number[];
  id: string;
  seat: number;
  seats: SeatInfo[];
  target: number;
  /**
   * In Unix seconds.
   */
  updated: number;
  /**
   * Whether it ended while you were away.
   */
  unseen: boolean;
  your_turn: boolean;
}
export interface SeatInfo {
  name: string;
  side: number;
  /**
   * Null for a person.
   */
  level: Level | null;
  open: boolean;
}
export interface GameOptions {
  target: number;
  muggins: boolean;
  hints: boolean;
  /**
   * The starting scores, by side.
   */
  start: number[];
  /**
   * Such as `[91, 61]`.
   */
  skunk_lines: number[];
  /**
   * How many cards each seat discards.
   */
  laid_away: number;
}
/**
 * One finished game in a player's statistics.
 */
export interface GameStatistics {
  /**
   * The game's id.
   */
  game: string;
  /**
   * When the game ended, as a Unix time.
   */
  finished: number;
  /**
   * The opponents' names.
   */
  opponents: (string | null)[];
  won: boolean;
  /**
   * 1 for a skunk and 2 for a double skunk, given if `won` and otherwise taken.
   */
  skunk: 0 | 1 | 2;
  /**
   * The final score of the player's side, then the highest opposing one.
   */
  scores: number[];
  /**
   * The initial score of the player's side, then the highest opposing one.
   */
  start: number[];
  /**
   * The points lost by the player's decisions.
   */
  error: number;
  /**
   * The points lost per 100 decisions. Null if the player made none.
   */
  error_rate: number | null;
  resigned: ResigningPlayer | null;
}
/**
 * What one seat may see of a game.
 */
export interface GameView {
  /**
   * `waiting` while a seat is open. `opening` is the cut for deal, or a plain cut if `dealer` is known.
   */
  phase: Phase | SetupPhase;
  /**
   * By side.
   */
  scores: number[];
  /**
   * The seats that have a move to make.
   */
  waiting: number[];
  /**
   * A side.
   */
  winner: number | null;
  /**
   * By side: 1 for a skunk, and 2 for a double skunk.
   */
  skunks: number[];
  id: string;
  /**
   * Only grows. Views with one version can differ in `seats[].here`, `watched` and `warming`.
   */
  version: number;
  seats: SeatStatus[];
  /**
   * The seat of whoever made the game.
   */
  host: number;
  options: GameOptions;
  match: MatchStatus | null;
  dealer: number | null;
  starter: string | null;
  pile: Cards;
  count: number;
  /**
   * When a cut is due, how many positions it may have.
   */
  pack: number | null;
  /**
   * From the deal of the hand that you are watching, unless `since` was given.
   */
  events: GameEvent[];
  rematch: RematchStatus;
  /**
   * The id of the game that this is a rematch of.
   */
  previous_game: string | null;
  /**
   * By side, games won before this one. Between two people it counts all their games, as of this game's
   * start and then of its end. Otherwise it counts this chain of rematches.
   */
  tally: number[];
  deals: DealCommitment;
  /**
   * True while the computer's move waits for the engine to compile.
   */
  warming: boolean;
  /**
   * Changes when an upgrade brings new scripts, so that an open page can reload.
   */
  release: string;
  seat: number;
  side: number;
  /**
   * The cards that you still hold.
   */
  hand: Cards;
  legal: LegalMove[];
  /**
   * In the play, the count that each card in `hand` would make, such as `{"5H": 27}`.
   */
  makes: {
    [k: string]: number;
  };
  /**
   * The last event that this seat has been shown.
   */
  watched: number;
  /**
   * The latest 50.
   */
  talk: TalkEntry[];
  /**
   * The invitation's code, while a seat is open.
   */
  invite: string | null;
}
export interface SeatStatus {
  name: string;
  side: number;
  /**
   * Null for a person.
   */
  level: Level | null;
  open: boolean;
  /**
   * Whether it has a socket open. Always true for the computer.
   */
  here: boolean;
}
export interface MatchStatus {
  /**
   * How many games win the match.
   */
  games: number;
  /**
   * Whether skunks count extra.
   */
  skunks: boolean;
  /**
   * By side, including this game if it is over.
   */
  score: number[];
  /**
   * By side, before this game.
   */
  before: number[];
  winner: number | null;
}
export interface RematchStatus {
  /**
   * The seats that have asked for it.
   */
  offered: number[];
  /**
   * Its id, once it has started.
   */
  game: string | null;
}
export interface LegalMove {
  /**
   * How many moves this seat has made before this one.
   */
  turn: number;
  move: MoveKind;
  cards?: Cards;
  points?: number;
}
export interface TalkEntry {
  /**
   * From 1.
   */
  n: number;
  seat: number;
  /**
   * A note is a hint taken, a seat taken over or a deleted message.
   */
  kind: "said" | "note";
  text: string;
}
/**
 * One hand of a record. Several cards are one string of space-separated codes: ``"5H TC"``.
 *
 * The last hand of a game may stop at any point, and then omits the later keys.
 */
export interface HandJson {
  /**
   * The cards dealt, by seat.
   */
  dealt: string[];
  /**
   * With three players, the card dealt to the crib.
   */
  crib_card?: string;
  /**
   * The cards discarded, by seat. Null for a seat that has not discarded.
   */
  discards: (string | null)[];
  /**
   * The index of the starter in the undealt cards, if a player chose it.
   */
  cut?: number;
  starter?: string;
  /**
   * Every card in the order played, without goes.
   */
  play?: string;
  /**
   * Under muggins, the totals claimed, in the order of the show.
   */
  claims?: number[];
}
export interface HealthStatus {
  status: "ok";
}
/**
 * Hard's move for a seat, with an explanation.
 */
export interface Hint {
  /**
   * The cards to discard, or the card to play.
   */
  cards: string[];
  /**
   * The explanation, in complete sentences.
   */
  why: string;
  /**
   * Every legal move, best first.
   */
  options: (DiscardOption | PlayOption)[];
}
/**
 * Hard's evaluation of one legal card in the play.
 */
export interface PlayOption {
  /**
   * The one card.
   */
  cards: string[];
  /**
   * Equal to `points`.
   */
  play: number;
  /**
   * The win probability, from 0 to 1. Null with three or four seats.
   */
  win: number | null;
  /**
   * The average points that this side pegs from this card to the end of the play, minus its opponents'.
   */
  points: number;
}
export interface Invitation {
  host: number;
  seats: SeatInfo[];
  options: GameOptions;
  match: MatchStatus | null;
  /**
   * Its id, if you already have a seat.
   */
  game: string | null;
}
export interface JoinRequest {
  /**
   * Only a guest needs one.
   */
  name?: string | null;
}
/**
 * Results against one level of the computer.
 */
export interface LevelResultCounts {
  games: number;
  wins: number;
  losses: number;
  skunks_given: number;
  skunks_taken: number;
  name: "easy" | "normal" | "hard";
}
export interface Link {
  url: string;
}
/**
 * The part of a result that is attributed to luck, by stage of the hand.
 */
export interface LuckByStage {
  deals: number;
  starters: number;
  cribs: number;
  play: number;
}
/**
 * One measure of the cards, for the player and for the opponents.
 */
export interface LuckComparison {
  you: LuckEstimate;
  /**
   * Null if the opponents had no trials.
   */
  opponents: LuckEstimate | null;
}
/**
 * An observed mean, and its expected value under a fair shuffle.
 */
export interface LuckEstimate {
  /**
   * The number of trials.
   */
  count: number;
  /**
   * The observed mean per trial.
   */
  got: number;
  /**
   * The expected mean per trial.
   */
  expected: number;
  /**
   * The half-width of the interval around `expected` that contains `got` with 95% probability.
   */
  margin: number;
}
export interface MatchRequest {
  /**
   * How many games win the match.
   */
  games: 2 | 3 | 4;
  /**
   * Whether skunks count extra.
   *
   * @default false
   */
  skunks?: boolean;
}
/**
 * The reply to a move on a socket that was made.
 */
export interface MoveReply {
  /**
   * `waiting` while a seat is open. `opening` is the cut for deal, or a plain cut if `dealer` is known.
   */
  phase: Phase | SetupPhase;
  /**
   * By side.
   */
  scores: number[];
  /**
   * The seats that have a move to make.
   */
  waiting: number[];
  /**
   * A side.
   */
  winner: number | null;
  /**
   * By side: 1 for a skunk, and 2 for a double skunk.
   */
  skunks: number[];
  id: string;
  /**
   * Only grows. Views with one version can differ in `seats[].here`, `watched` and `warming`.
   */
  version: number;
  seats: SeatStatus[];
  /**
   * The seat of whoever made the game.
   */
  host: number;
  options: GameOptions;
  match: MatchStatus | null;
  dealer: number | null;
  starter: string | null;
  pile: Cards;
  count: number;
  /**
   * When a cut is due, how many positions it may have.
   */
  pack: number | null;
  /**
   * From the deal of the hand that you are watching, unless `since` was given.
   */
  events: GameEvent[];
  rematch: RematchStatus;
  /**
   * The id of the game that this is a rematch of.
   */
  previous_game: string | null;
  /**
   * By side, games won before this one. Between two people it counts all their games, as of this game's
   * start and then of its end. Otherwise it counts this chain of rematches.
   */
  tally: number[];
  deals: DealCommitment;
  /**
   * True while the computer's move waits for the engine to compile.
   */
  warming: boolean;
  /**
   * Changes when an upgrade brings new scripts, so that an open page can reload.
   */
  release: string;
  seat: number;
  side: number;
  /**
   * The cards that you still hold.
   */
  hand: Cards;
  legal: LegalMove[];
  /**
   * In the play, the count that each card in `hand` would make, such as `{"5H": 27}`.
   */
  makes: {
    [k: string]: number;
  };
  /**
   * The last event that this seat has been shown.
   */
  watched: number;
  /**
   * The latest 50.
   */
  talk: TalkEntry[];
  /**
   * The invitation's code, while a seat is open.
   */
  invite: string | null;
  reply_to: number;
}
/**
 * An entry of a view's `legal`.
 */
export interface MoveRequest {
  turn: number;
  move: MoveKind;
  /**
   * @maxItems 6
   */
  cards?: string[];
  points?: number | null;
  /**
   * For a cut, a position from 0 to the view's `pack` less one.
   */
  at?: number | null;
  /**
   * For a seat's first cut, up to 128 characters of its own choosing.
   *
   * @default ""
   */
  salt?: string;
}
export interface NewGameRequest {
  /**
   * The other seats in order. Only a signed-in player can ask for a friend.
   *
   * @minItems 1
   * @maxItems 3
   * @default ["normal"]
   */
  opponents?: ("easy" | "normal" | "hard" | "friend")[];
  /**
   * Whether each person claims their own totals.
   *
   * @default false
   */
  muggins?: boolean;
  /**
   * @default true
   */
  hints?: boolean;
  /**
   * @default 121
   */
  target?: 61 | 121;
  /**
   * The scores to begin from, by side, such as `[20, 0]`.
   */
  start?: number[] | null;
  match?: MatchRequest | null;
}
/**
 * The score of one typed card in the play.
 */
export interface PeggedCard {
  card: string;
  /**
   * The count after this card.
   */
  makes: number;
  /**
   * The points that the card pegs, excluding the go.
   */
  points: number;
  /**
   * The spoken call, such as "fifteen two".
   */
  call: string;
  /**
   * The card as displayed, such as "10♥".
   */
  name: string;
}
/**
 * The cards of one count, which starts at 0 and does not exceed 31.
 */
export interface PeggingCount {
  plays: PeggedCard[];
  /**
   * 1 if the last of `plays` also pegs the go or last card, otherwise 0.
   */
  go: number;
}
/**
 * The score of a typed play. A card's code may lack its suit, or have X for any ten-card.
 */
export interface PeggingScore {
  cards: string[];
  /**
   * The cards typed without a suit.
   */
  unsuited: string[];
  /**
   * Whether no player could follow the last card.
   */
  ended: boolean;
  counts: PeggingCount[];
  /**
   * Sentences about how the input was parsed, and about commonly disputed scores.
   */
  notes: string[];
}
export interface PlayerAccess {
  /**
   * Whether a private link is open.
   */
  link: boolean;
  grants: SeatGrant[];
  /**
   * How many games you play by a grant, in a seat that someone else owns.
   */
  granted_game_count: number;
}
export interface SeatGrant {
  id: string;
  name: string | null;
  guest: boolean;
  /**
   * In Unix seconds, or null if it was granted by release 0.1.0.
   */
  granted_at: number | null;
  game_count: number;
}
export interface PlayerWithRecoveryCode {
  username: string;
  recovery_code: string;
}
/**
 * A game's deals and moves. Scores are omitted, because they follow from the rules.
 */
export interface RecordJson {
  format: 1;
  /**
   * Names, by seat.
   */
  players: string[];
  /**
   * The seat that deals the first hand. Null if the game ended before the cut for deal did.
   */
  dealer: number | null;
  /**
   * The winning score: 121 or 61.
   */
  target: number;
  muggins: boolean;
  /**
   * The initial scores, by side.
   */
  start: number[];
  hands: HandJson[];
  /**
   * The seat that resigned.
   */
  resigned?: number;
  /**
   * Present if the deals can be verified.
   */
  deals?: DealsJson;
}
/**
 * `secret` is the new one.
 */
export interface RecoveryRequest {
  /**
   * The PIN or password.
   */
  secret: string;
  username: string;
  /**
   * Whether the browser's guest games move to the player.
   *
   * @default false
   */
  adopt_guest_games?: boolean;
  code: string;
}
/**
 * One side's result, split so that `start`, `luck`, `skill` and `resignation` sum to `result`.
 */
export interface ResultAttribution {
  /**
   * The value before the first deal.
   */
  start: number;
  luck: LuckByStage;
  /**
   * The effect on this side of each seat's decisions, by seat.
   */
  skill: number[];
  /**
   * The effect of a resignation. Always 0 in points.
   */
  resignation: number;
  /**
   * The value after the last event.
   */
  result: number;
}
/**
 * Numbers of games by result. A double skunk counts as one skunk.
 */
export interface ResultCounts {
  games: number;
  wins: number;
  losses: number;
  skunks_given: number;
  skunks_taken: number;
}
export interface RetryRequest {
  /**
   * An index into the review's `decisions`.
   */
  decision: number;
  /**
   * @maxItems 6
   */
  cards: string[];
}
/**
 * A game's decisions evaluated, its result attributed to luck and skill, and its replay.
 */
export interface Review {
  /**
   * The version of the engine that evaluated the decisions.
   */
  engine: string;
  /**
   * The names, by seat.
   */
  players: string[];
  /**
   * The side of each seat.
   */
  sides: number[];
  options: ReviewOptions;
  /**
   * By side.
   */
  scores: number[];
  /**
   * The winning side. Null if the game is unfinished.
   */
  winner: number | null;
  /**
   * By side: 1 if skunked, 2 if double skunked, otherwise 0.
   */
  skunks: number[];
  /**
   * The seat that resigned, if any.
   */
  resigned: number | null;
  decisions: ReviewDecision[];
  /**
   * The indexes in `decisions` of up to three costly decisions for each seat, largest loss first.
   */
  mattered: number[];
  accounts: ReviewAttributions;
  steps: ReviewStep[];
}
/**
 * The rules of the reviewed game.
 */
export interface ReviewOptions {
  /**
   * The score that wins.
   */
  target: number;
  muggins: boolean;
  /**
   * The initial scores, by side.
   */
  start: number[];
  /**
   * The scores below which a loser is skunked, and double skunked.
   */
  skunk_lines: number[];
  /**
   * The number of cards that each seat discards.
   */
  laid_away: number;
}
/**
 * A move that had a legal alternative, evaluated from that seat's view alone.
 */
export interface ReviewDecision {
  /**
   * The index of the hand, from 0.
   */
  hand: number;
  seat: number;
  kind: "discard" | "play" | "claim";
  /**
   * The index of the move in `steps`.
   */
  step: number;
  /**
   * The cards discarded or played. For a claim, one item: the total claimed.
   */
  chosen: string[] | number[];
  /**
   * Hard's cards, or `chosen` if it is as good. For a claim, one item: the correct total.
   */
  best: string[] | number[];
  /**
   * The loss in win probability, from 0 to 1. Null with three or four seats.
   */
  cost: number | null;
  /**
   * The loss in points of lead. Negative if the best move trades points for win probability.
   */
  points: number;
  /**
   * Whether the move loses 1.5% of win probability or, away from the finish, one point, or claims short.
   */
  costly: boolean;
  /**
   * The explanation. Null if `chosen` equals `best`.
   */
  why: string | null;
  /**
   * The cards that could have been chosen. Empty for a claim.
   */
  legal: string[];
}
/**
 * The result attributed to luck and skill, in two units. Each list is indexed by side.
 */
export interface ReviewAttributions {
  /**
   * In win probability. Null with three or four seats.
   */
  chance: ResultAttribution[] | null;
  /**
   * In points of lead. With three sides, that is the lead over the others' average.
   */
  points: ResultAttribution[];
}
/**
 * The state of the game after one event, with all cards visible.
 */
export interface ReviewStep {
  type:
    | "deal"
    | "discard"
    | "starter"
    | "heels"
    | "play"
    | "go"
    | "last"
    | "show"
    | "muggins"
    | "uncounted"
    | "resign"
    | "over";
  /**
   * The index of the hand, from 0.
   */
  hand: number;
  /**
   * The dealer's seat. Null if the game ended before a dealer was chosen.
   */
  dealer: number | null;
  /**
   * The seat that the event is about, if any.
   */
  seat: number | null;
  /**
   * The event as a sentence in the third person.
   */
  text: string;
  /**
   * By seat, `text` addressed to that seat. Null unless it is `seat` or the event ends the game.
   */
  to_seat: (string | null)[];
  /**
   * The cards of the event.
   */
  cards: string[];
  /**
   * The points that the event scored.
   */
  points: number;
  /**
   * By side.
   */
  scores: number[];
  /**
   * The back pegs: each side's score before it last pegged.
   */
  back: number[];
  /**
   * The cards in each hand, by seat.
   */
  held: string[][];
  crib: string[];
  /**
   * Null before the cut.
   */
  starter: string | null;
  /**
   * The cards played in this hand. Empty once the show starts.
   */
  plays: ReviewPlayedCard[];
  /**
   * The number of `plays` that belong to earlier counts.
   */
  spent: number;
  /**
   * The current count.
   */
  count: number;
  /**
   * Null unless `type` is `show`.
   */
  show: ReviewShow | null;
  /**
   * The win probability by side, given all the cards. Null with three or four seats.
   */
  chance: number[] | null;
}
/**
 * A card played in the current hand.
 */
export interface ReviewPlayedCard {
  seat: number;
  card: string;
}
/**
 * A hand or crib counted in the show.
 */
export interface ReviewShow {
  /**
   * Whose hand or crib it is.
   */
  title: string;
  crib: boolean;
  /**
   * The four cards, without the starter.
   */
  cards: string[];
  starter: string;
  lines: ReviewCountLine[];
  total: number;
  /**
   * Sentences about the count.
   */
  notes: string[];
}
/**
 * One scoring combination of a hand or crib in a review.
 */
export interface ReviewCountLine {
  kind: "fifteen" | "pair" | "run" | "flush" | "nobs";
  /**
   * The spoken call, such as "fifteen two".
   */
  call: string;
  cards: string[];
  points: number;
  /**
   * The running total, including this line.
   */
  total: number;
}
/**
 * The player's average points, and Hard's with the same cards.
 */
export interface ScoreAverage {
  /**
   * The number of hands or cribs averaged.
   */
  count: number;
  you: number;
  hard: number;
}
export interface SeatLinkRequest {
  /**
   * Whether the link works once, within a day, and makes its follower the seat's owner.
   *
   * @default false
   */
  transfer?: boolean;
}
/**
 * Either `swap`, or `seat` and `level`.
 */
export interface SeatingRequest {
  swap?: [number, number, ...unknown[]] | null;
  seat?: number | null;
  /**
   * `friend` opens the seat again.
   */
  level?: "easy" | "normal" | "hard" | "friend" | null;
}
export interface SecretChangeRequest {
  /**
   * The PIN or password.
   */
  secret: string;
  new_secret: string;
}
export interface SecretRequest {
  /**
   * The PIN or password.
   */
  secret: string;
}
export interface SeriesAccess {
  /**
   * Whether a private link is open.
   */
  link: boolean;
  grants: SeatGrant[];
  /**
   * Whether you own your seat.
   */
  owner: boolean;
  /**
   * How many games you have outside this series.
   */
  other_game_count: number;
}
export interface SignInRequest {
  /**
   * The PIN or password.
   */
  secret: string;
  username: string;
  /**
   * Whether the browser's guest games move to the player.
   *
   * @default false
   */
  adopt_guest_games?: boolean;
}
export interface SignUpRequest {
  /**
   * The PIN or password.
   */
  secret: string;
  username: string;
  /**
   * Whether the browser's guest games move to the player.
   *
   * @default true
   */
  adopt_guest_games?: boolean;
}
export interface SignedInPlayer {
  username: string;
}
/**
 * The reply to a move on a socket that was not made.
 */
export interface SocketError {
  /**
   * A sentence for the player.
   */
  detail: string;
  reply_to: number;
  /**
   * The status that the same move would get by POST.
   */
  status: number;
}
/**
 * What a client sends on a game's socket. An empty one is a heartbeat, and is answered with `{}`.
 */
export interface SocketRequest {
  /**
   * The last event that this seat has been shown.
   *
   * @default null
   */
  watched?: number | null;
  /**
   * Required with `move`, and returned as `reply_to`.
   *
   * @default null
   */
  id?: number | null;
  /**
   * A `MoveRequest`. An invalid one gets a `SocketError`, and leaves the socket open.
   *
   * @default null
   */
  move?: JsonValue;
}
export interface StatisticsResponse {
  results: ResultCounts;
  /**
   * Each level that was an opponent, easiest first.
   */
  levels: LevelResultCounts[];
  /**
   * Each person who was an opponent, most games first.
   */
  friends: FriendResultCounts[];
  /**
   * A key is absent if it has no samples.
   */
  averages: {
    hand?: ScoreAverage;
    crib?: ScoreAverage;
    their_crib?: ScoreAverage;
    pegging?: ScoreAverage;
  };
  /**
   * Null if the player has shown no hand.
   */
  best: BestHand | null;
  /**
   * Up to 40 periods, oldest first.
   */
  errors: ErrorPeriod[];
  /**
   * Measures that skill cannot change. A key is absent if the player had no trials.
   */
  cards: {
    dealt?: LuckComparison;
    fives?: LuckComparison;
    starters?: LuckComparison;
    heels?: LuckComparison;
  };
  /**
   * The last 10 games, newest first.
   */
  recent: GameStatistics[];
  /**
   * How many games are left out until they have been reviewed.
   */
  pending: number;
  /**
   * How many are left out because they cannot be read.
   */
  damaged: number;
  /**
   * How many `skip_unwatched` left out.
   */
  unwatched: number;
}
export interface TalkPage {
  talk: TalkEntry[];
}
export interface TalkRequest {
  text: string;
}
/**
 * Hard's evaluation of a chosen discard or play, from that seat's view alone.
 */
export interface Verdict {
  /**
   * Whether the move loses 1.5% of win probability or, away from the finish, one point.
   */
  costly: boolean;
  grade: "best" | "fair" | "costly";
  /**
   * A short sentence to precede `why`.
   */
  heading: string;
  /**
   * The explanation, in complete sentences.
   */
  why: string;
  /**
   * Hard's move, or the chosen move if it is as good.
   */
  best: string[];
  /**
   * The loss in win probability, from 0 to 1. Null with three or four seats.
   */
  cost: number | null;
  /**
   * The loss in average points. Negative if the best move trades points for win probability.
   */
  points: number;
  /**
   * Every legal move, best first.
   */
  options: (DiscardOption | PlayOption)[];
}
export interface WatchedRequest {
  /**
   * The number of an event.
   */
  watched: number;
}
