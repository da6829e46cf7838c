import assert from "node:assert/strict";
import { test } from "node:test";

import { GAP_MS, HOLD_MS, LATE_MS, PressReader, Questions, READING_MS, UNANSWERABLE } from "../../host/podium/web/static/chapito/press-reader.js";

/** `script` is the milliseconds held, then let go, then held, and so on. Anything else in it is the next question. */
function meaningsOf(context, question, script) {
  context.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const meant = [];
  const questions = new Questions(() => question !== "covered");
  questions.follow(question);
  const reader = new PressReader(questions, (meaning) => meant.push(meaning));
  let down = false;
  for (const step of [...script, 5000]) {
    if (typeof step !== "number") {
      questions.follow(step);
      continue;
    }
    down = !down;
    if (down) reader.down();
    else reader.up();
    for (let ms = 0; ms < step; ms += 10) context.mock.timers.tick(10);
  }
  return meant;
}

const drumming = (times) => Array(2 * times - 1).fill(80);

for (const [name, question, script, wanted] of [
  ["a press calls", null, [80], ["call"]],
  ["a long press calls once", null, [3000], ["call"]],
  ["drumming calls once", null, drumming(9), ["call"]],
  ["two presses apart call twice", null, [80, GAP_MS + 50, 80], ["call", "call"]],
  ["under a question, holding is yes", "fell?", [HOLD_MS + 500], ["yes"]],
  ["under a question, twice is no", "fell?", drumming(2), ["no"]],
  ["under a question, once is still a call", "fell?", [HOLD_MS - 100], ["call"]],
  ["under a question, drumming five times is one call", "fell?", drumming(5), ["call"]],
  ["under a question, drumming that ends in a hold is no yes", "fell?", [...drumming(3), 80, 2000], ["call"]],
  ["under a question, a press and a hold is no yes", "fell?", [80, 80, 2000], ["call"]],
  ["a button held down before the question came does not answer it", null, [3000, "fell?"], ["call"]],
  ["an answer that somebody else was quicker with does not answer the next", "held?", [...drumming(2), "fell?"], []],
  ["nor does one that begins just after the next has come", "held?", ["fell?", ...drumming(2)], []],
  ["one that begins once the next has been heard answers it", "held?", ["fell?", 80, READING_MS, ...drumming(2)], ["call", "no"]],
  ["a question that a dialog covers is not answered", "covered", [HOLD_MS + 500], []],
  ["a late yes is no call", "fell?", [null, HOLD_MS + 500], []],
  ["a late no is no call", "fell?", [null, ...drumming(2)], []],
  ["just after a question, once is still a call", "fell?", [null, 80], ["call"]],
  ["well after a question, a long press calls again", "fell?", [null, 1000, LATE_MS, 1000], ["call"]],
]) {
  test(name, (context) => assert.deepEqual(meaningsOf(context, question, script), wanted));
}

test("holding a key under an instruction is no call", (context) => {
  assert.deepEqual(meaningsOf(context, UNANSWERABLE, [HOLD_MS + 500]), []);
});
