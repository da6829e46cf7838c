// What one player's button means. It calls Photo!, but while a question is open, holding it is yes and pressing it
// exactly twice is no. Any other pressing stays a call, so excitement never answers "it fell".

export const HOLD_MS = 700;
export const GAP_MS = 450;
export const LATE_MS = 4000;
export const READING_MS = 1500;
/** In place of a question: a hold or a double press means nothing now. */
export const UNANSWERABLE = -1;

/** @typedef {"call" | "yes" | "no"} Meaning */

/**
 * Which question a press answers. The slower players are still answering one that has just closed: they mean neither to
 * call nor to answer the next.
 */
export class Questions {
  /** @type {number | null} */
  #open = null;
  #closedMs = -Infinity;
  /** @type {PressReader | null} Whoever gave the last answer knows that it is given. */
  answeredBy = null;
  #isInSight;

  /** @param {() => boolean} isInSight */
  constructor(isInSight) {
    this.#isInSight = isInSight;
  }

  /** @param {number | null} question The identity of the open one. */
  follow(question) {
    if (this.#open !== null && question !== this.#open) this.#closedMs = Date.now();
    this.#open = question;
  }

  /** null where a press can only be a call. @param {PressReader} reader */
  askedOf(reader) {
    const sinceMs = Date.now() - this.#closedMs;
    if (this.#open === null) return sinceMs < LATE_MS ? UNANSWERABLE : null;
    const heard = sinceMs >= READING_MS || reader === this.answeredBy;
    return heard && this.#isInSight() ? this.#open : UNANSWERABLE;
  }
}

export class PressReader {
  #presses = 0;
  #down = false;
  #timer = 0;
  #lastCallMs = -Infinity;
  /** @type {number | null} */
  #question = null;
  #questions;
  #meant;

  /**
   * @param {Questions} questions
   * @param {(meaning: Meaning, question: number | null) => void} meant
   */
  constructor(questions, meant) {
    this.#questions = questions;
    this.#meant = meant;
  }

  down() {
    clearTimeout(this.#timer);
    this.#down = true;
    const mashing = Date.now() - this.#lastCallMs < GAP_MS;
    if (this.#presses === 0) this.#question = this.#questions.askedOf(this);
    this.#presses += 1;
    if (mashing) this.#finish(null);
    else if (this.#question === null || this.#presses > 2) this.#finish("call");
    else this.#after(HOLD_MS, this.#presses === 1 ? "yes" : "call");
  }

  up() {
    if (!this.#down || this.#presses === 0) return;
    this.#down = false;
    clearTimeout(this.#timer);
    this.#after(GAP_MS, this.#presses === 2 ? "no" : "call");
  }

  /** @param {number} waitMs @param {Meaning} meaning */
  #after(waitMs, meaning) {
    this.#timer = setTimeout(() => this.#finish(meaning), waitMs);
  }

  /** @param {Meaning | null} meaning null for more of a burst that has already called. */
  #finish(meaning) {
    this.#presses = 0;
    if (meaning === "call" || meaning === null) this.#lastCallMs = Date.now();
    const stillOpen = this.#question !== UNANSWERABLE && this.#questions.askedOf(this) === this.#question;
    if (meaning === null || (meaning !== "call" && !stillOpen)) return;
    if (meaning !== "call") this.#questions.answeredBy = this;
    this.#meant(meaning, this.#question);
  }
}
