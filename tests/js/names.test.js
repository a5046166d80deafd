import assert from "node:assert/strict";
import { test } from "node:test";
import { formatName } from "../../src/fifteentwo/web/static/game/names.js";
import { buildView } from "./factories.js";

for (const [name, expected] of [
  ["Margaret Smith", "Margaret"],
  ["Margaret (guest)", "Margaret (guest)"],
  ["Margaret Smith (guest)", "Margaret (guest)"],
  ["Computer (player)", "Computer (player)"],
  ["WilhelminaWorthingtonne (guest)", "WilhelminaWo… (guest)"],
  ["שרה (guest)", "\u2068שרה\u2069 (guest)"],
  ["Deleted player", "Deleted player"],
]) {
  test(`formatName formats "${name}" as "${expected}"`, () => {
    assert.equal(formatName(buildView([], { seats: [{ name: "Ann" }, { name }] }), 1), expected);
  });
}
