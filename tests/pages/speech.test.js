import assert from "node:assert/strict";
import { test } from "node:test";

import { setLanguage, addWords } from "../../host/podium/web/static/lib/i18n.js";
import { localVoice, pickVoice } from "../../host/podium/web/static/lib/speech.js";

test("the voice is the family's pick, then the system's default, then the browser's accent, and never remote", () => {
  let voices = [
    { name: "Remote", lang: "en-GB", localService: false, default: true },
    { name: "Bells", lang: "en-US", localService: true },
    { name: "Accent", lang: "en_GB", localService: true },
    { name: "Default", lang: "en-AU", localService: true, default: true },
  ];
  globalThis.speechSynthesis = { getVoices: () => voices };
  globalThis.document = { documentElement: {} };
  Object.defineProperty(globalThis, "navigator", { value: { languages: ["en-GB"] } });
  addWords({ en: {} });
  setLanguage("en");
  assert.equal(localVoice().name, "Default");
  voices = voices.slice(0, 3);
  assert.equal(localVoice().name, "Accent");
  pickVoice("Bells");
  assert.equal(localVoice().name, "Bells");
});
