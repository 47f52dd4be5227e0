// A seeded mutation fuzzer for the link decoder. Its arguments are the seconds, the seed and a folder for findings.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { seeded } from "../tests/browser/seeded.ts";
import { decodeLink, isLink, LinkError } from "../www/link.ts";

const [seconds = "60", seed = "1", findings = "target/fuzz/link/findings"] = process.argv.slice(2);
const draw = seeded(Number(seed));
const pick = <T>(options: readonly T[]) => options[draw(options.length)] as T;

const fixtures = new URL("../tests/fixtures/links/", import.meta.url);
const stored = readdirSync(fixtures).filter((name) => name.endsWith(".json"));
const texts = [...stored.map((name) => readFileSync(new URL(name, fixtures))), Buffer.from("é😀".repeat(3000)), Buffer.from("")];
const pieces = ["#", "%", "%25", "%2525", "%E2%80%8B", "\u200b", "\xad", "\\", " ", "\r\n", ".", "=", "-", "_", "link=", "example=", "1", "0", "9".repeat(30), "\ud800", "\x1f\x8b\x08", "\0", "\xff"];
/** Far above what an input of this size takes, so that only a blow-up reaches it. */
const mostMicroseconds = 2_000_000;

function mutate(text: string): string {
  for (let count = draw(4); count > 0; count--) {
    const at = draw(2) ? draw(text.length + 1) : draw(Math.min(text.length, 16) + 1);
    const from = draw(text.length + 1);
    const put = pick(["", pick(pieces), pick(pieces).repeat(draw(2000)), String.fromCharCode(draw(256)), text.slice(from, from + draw(64))]);
    text = text.slice(0, at) + put + text.slice(at + pick([0, 1, 1, draw(16), text.length]));
  }
  return text;
}

const mutateBytes = (bytes: Buffer) => Buffer.from(mutate(bytes.toString("latin1")), "latin1");

/** Whatever was done to the link, it gives the text that was packed or a `LinkError`. */
async function check(fragment: string, packed: Buffer, isWhole: boolean): Promise<string> {
  const before = process.cpuUsage();
  isLink(fragment);
  const outcome = await decodeLink(fragment).catch((error: unknown) => (error instanceof LinkError ? error : assert.fail(error as Error)));
  assert.ok(process.cpuUsage(before).user < mostMicroseconds, "it took too long");
  if (outcome instanceof LinkError) {
    assert.ok(!isWhole, "a whole link was refused");
    return outcome.fault;
  }
  if (outcome.startsWith('{"link":1,"example":') && /example/.test(fragment.replace(/%(?:25)*[\da-f]{2}|\W/gi, ""))) JSON.parse(outcome);
  else assert.equal(outcome, new TextDecoder().decode(gunzipSync(packed)));
  return "opened";
}

const outcomes: Record<string, number> = {};
let runs = 0;
for (const end = performance.now() + 1000 * Number(seconds); performance.now() < end; runs++) {
  // One layer is changed at a time, since a fault in an outer one hides those inside it.
  const [layer, text] = [pick(["none", "text", "gzip", "gzip", "fragment", "fragment", "fragment"]), pick(texts)];
  const gzip = gzipSync(layer === "text" ? mutateBytes(text) : text, { level: draw(10) });
  const packed = layer === "gzip" ? mutateBytes(gzip) : gzip;
  const data = packed.toString("base64url");
  const whole = `link=1.${data.length}.${data}`;
  const fragment = layer === "fragment" ? mutate(whole) : whole;
  const outcome = await check(fragment, packed, layer === "none").catch((error: unknown) => {
    mkdirSync(findings, { recursive: true });
    writeFileSync(join(findings, `seed-${seed}-run-${runs}.txt`), `${String(error)}\n\n${JSON.stringify(fragment)}\n`);
    return "finding";
  });
  outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
}
console.error(`seed ${seed}:`, outcomes);
// As libFuzzer words it.
console.error(`stat::number_of_executed_units: ${runs}`);
