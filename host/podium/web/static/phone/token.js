// The secret by which the table knows this phone. It outlasts a seat, so that a name once held needs no second yes.

import { recall, remember } from "../lib/remember.js";

const TOKEN_BYTES = 24;

/** @type {string} */
export const ownToken = recall("phone") ?? recall("token") ?? newToken();
remember("phone", ownToken);

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(TOKEN_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
