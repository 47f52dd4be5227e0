import assert from "node:assert/strict";
import { test } from "node:test";
import { difference, TextSync } from "../../www/editor/text-sync.ts";

function afterTyping(...texts: string[]): TextSync {
  const sync = new TextSync("");
  for (const text of texts) sync.sent(text);
  return sync;
}

test("edits that come back late, twice or not at all are not news", () => {
  const sync = afterTyping("a", "ab", "a", "ac", "acd");
  for (const text of ["", "a", "a", "ab", "acd", "acd"]) assert.equal(sync.isNews(text), false, text);
});

test("the page's own change is news, even to a text that was once typed", () => {
  const sync = afterTyping("a", "ab");
  assert.deepEqual(["ab", "a", "other"].map((text) => sync.isNews(text)), [false, true, true]);
});

test("a difference leaves the common start and end alone", () => {
  assert.deepEqual(difference("hint “a”;", 'hint "a";'), { from: 5, to: 8, insert: '"a"' });
  assert.deepEqual(difference("aa", "aaa"), { from: 2, to: 2, insert: "a" });
});
