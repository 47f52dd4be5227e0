// The fragment's decoder, in Node: what chats do to a link, and what else may happen to it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { decodeLink, encodeLink, isLink, LinkError } from "../../www/link.ts";

const outcome = (fragment: string) =>
  decodeLink(fragment).catch((error: unknown) => (error instanceof LinkError ? error.fault : Promise.reject(error as Error)));

function fragmentOf(bytes: Buffer): string {
  const data = gzipSync(bytes).toString("base64url");
  return `link=1.${data.length}.${data}`;
}

/** Whole numbers below a bound, always the same ones. */
function seeded(state: number): (bound: number) => number {
  return (bound) => (state = (state * 48271) % 0x7fffffff) % bound;
}

const draw = seeded(1);
const alphabet = Array.from(`abc {}"\\\n_é😀`);
const anyText = () => `{${Array.from({ length: draw(400) }, () => alphabet[draw(alphabet.length)]).join("")}`;

const chats: ((fragment: string) => string)[] = [
  (fragment) => `https://example.org/a/#${fragment}`,
  (fragment) => `#${fragment}).`,
  (fragment) => `${fragment}%3E_!`,
  (fragment) => encodeURIComponent(encodeURIComponent(fragment)),
  (fragment) => fragment.replace(/\W|_/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`),
  (fragment) => fragment.replaceAll("_", "\\_"),
  (fragment) => fragment.replace(/.{20}/g, "$&\r\n "),
  (fragment) => fragment.replace(/.{20}/g, "$&%E2%80%8B"),
];

void test("any text comes back whole, whatever a chat does to its link", async () => {
  for (let round = 0; round < 40; round++) {
    const text = anyText();
    const fragment = await encodeLink(text);
    assert.match(fragment, /^[\w=.-]+[a-z\d]$/i, "a link ends in nothing that a chat would drop");
    for (const chat of chats) {
      assert.ok(isLink(chat(fragment)));
      assert.equal(await outcome(chat(fragment)), text, chat(fragment));
    }
  }
});

void test("a link that ends anywhere too soon is called cut off", async () => {
  const fragment = await encodeLink(anyText());
  for (let length = "link".length; length < fragment.length; length++) {
    assert.equal(await outcome(fragment.slice(0, length) + (length % 2 ? "…" : "")), "cut-off", `at ${length}`);
  }
});

void test("a changed link never gives another text", async () => {
  let refused = 0;
  for (let round = 0; round < 300; round++) {
    const text = anyText();
    const fragment = await encodeLink(text);
    const at = fragment.indexOf("H4sI") + draw(fragment.length - fragment.indexOf("H4sI") - 1);
    const found = await outcome(fragment.slice(0, at) + "AZaz09-_*"[draw(9)] + fragment.slice(at + 1));
    if (found === "damaged") refused++;
    else assert.equal(found, text);
  }
  // The rest changed nothing, or only gzip's own time stamp.
  assert.ok(refused > 240, `${refused}`);
});

void test("each other fault has its own name", async () => {
  assert.equal(await outcome("link=2.anything"), "too-new");
  assert.equal(await outcome("link=0.4.AAAA"), "damaged");
  assert.equal(await outcome("something-else"), "damaged");
  assert.equal(await outcome(fragmentOf(Buffer.from([0xff]))), "damaged");
  assert.equal(await outcome("#example=late-sleep)."), `{"link":1,"example":"late-sleep"}`);
  assert.ok(!isLink("#links") && !isLink(""));
});

void test("unpacking stops at the limit, before it reaches the end", async () => {
  const limit = 32 << 20;
  assert.equal((await outcome(fragmentOf(Buffer.alloc(limit, "a")))).length, limit);
  // The checksum at the end is wrong, so a decoder that read on would call it damaged.
  const bomb = fragmentOf(Buffer.alloc(3 * limit, "a"));
  assert.equal(await outcome(`${bomb.slice(0, -10)}0000000000`), "too-large");
});
