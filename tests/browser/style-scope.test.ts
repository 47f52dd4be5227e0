// All panels share one shadow root, so a bare `.tick` in one panel's sheet would reach every other's. Hence the rule:
// each selector in a panel's sheet passes through a class of that panel's own. To use a short name, nest it:
// `:where(.lesson) { .tick { … } }`.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { test } from "node:test";
import { transformSync } from "esbuild";
import { repository } from "../../xtask/js/static-server.ts";

/** These place the panels, or style the widgets that all of them use. */
const pageSheets = /^(playground|page|theme|controls|settings|dialogs|track|project|layout|drawer|embed|forced-colors)\b/;

/**
 * A sheet belongs to the panel that its first word names. That panel owns the class of that name and all that start
 * with it and a hyphen. Panels that own other names are listed here.
 */
const ownedNames: Record<string, string[]> = {
  arma: ["arma", "fsm", "actions"],
  horde: ["horde", "hordes", "map", "world"],
  lessons: ["lesson", "lessons", "run-waits"],
  share: ["sharing", "embed"],
  stand: ["stand-in", "stand-ins"],
  watch: ["variable"],
  why: ["why", "ask-why"],
  zquest: ["zquest", "quest", "live-controls", "unmodelled"],
};

const namesOf = (sheet: string): string[] => {
  const panel = sheet.split(/[-.]/)[0] ?? "";
  return ownedNames[panel] ?? [panel];
};

const styles = join(repository, "www/styles");
const panelSheets = readdirSync(styles).filter((sheet) => !pageSheets.test(sheet));

/** The selectors of a sheet that could match outside the panel which owns `names`. */
function unscoped(css: string, names: string[]): string[] {
  const flat = transformSync(css, { loader: "css", supported: { nesting: false } }).code;
  const lists = [...flat.replace(/\/\*.*?\*\//gs, "").matchAll(/([^{};]+)\{/g)].map(([, list = ""]) => list.trim());
  const own = new RegExp(`[.#](${names.join("|")})(?!\\w)`);
  const isScoped = (selector: string): boolean => {
    // From the inside out: a choice counts if all its branches do, and a condition such as `:has()` never does.
    const reduced = selector.replace(/(:[\w-]+)\(([^()]*)\)/, (_, name: string, inside: string) =>
      [":is", ":where"].includes(name) && inside.split(",").every(isScoped) ? `.${names[0]} ` : "",
    );
    return reduced === selector ? selector.split(",").every((branch) => own.test(branch)) : isScoped(reduced);
  };
  return lists.filter((list) => !/^(@|from$|to$|[\d.]+%)/.test(list) && !isScoped(list));
}

void test("a selector that could leave its panel is caught", () => {
  const strays = [".tick", ".lesson, .tick", ":is(.lesson, .quest) .tick", ".row:not(.lesson)", ".lessonish"];
  for (const stray of strays) assert.equal(unscoped(`@media print { ${stray} { top: 0 } }`, ["lesson"]).length, 1, stray);
  assert.deepEqual(unscoped(":where(.lesson) { .tick, b { top: 0 } } .row .lesson-note { top: 0 }", ["lesson"]), []);
});

for (const sheet of panelSheets) {
  void test(`${sheet} styles only its own panel`, () => {
    assert.deepEqual(unscoped(readFileSync(join(styles, sheet), "utf8"), namesOf(sheet)), []);
  });
}

void test("no two features write classes of one panel", () => {
  const features = join(repository, "src/features");
  const files = readdirSync(features, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".rs"));
  const classes = files.flatMap((file) => {
    const lists = readFileSync(join(features, file), "utf8").matchAll(/(?:class=\{?|classes!\()"([^"]*)"/g);
    return [...lists].flatMap(([, list = ""]) => list.split(" ")).map((name) => ({ name, feature: file.split(sep)[0] }));
  });
  // Why's button is a widget that other panels put in their rows.
  for (const owned of new Set(panelSheets.flatMap(namesOf).filter((name) => name !== "ask-why"))) {
    const writers = classes.filter(({ name }) => `${name}-`.startsWith(`${owned}-`)).map(({ feature }) => feature);
    assert.ok(new Set(writers).size <= 1, `.${owned} is written by ${[...new Set(writers)].join(" and ")}`);
  }
});
