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

/** Each rule's list of selectors, without nesting. */
function selectorsOf(css: string): string[] {
  const flat = transformSync(css, { loader: "css", supported: { nesting: false } }).code;
  const lists = [...flat.replace(/\/\*.*?\*\//gs, "").matchAll(/([^{};]+)\{/g)].map(([, list = ""]) => list.trim());
  return lists.filter((list) => !/^(@|from$|to$|[\d.]+%)/.test(list));
}

/** The selectors of a sheet that could match outside the panel which owns `names`. */
function unscoped(css: string, names: string[]): string[] {
  const own = new RegExp(`[.#](${names.join("|")})(?!\\w)`);
  const isScoped = (selector: string): boolean => {
    // From the inside out: a choice counts if all its branches do, and a condition such as `:has()` never does.
    const reduced = selector.replace(/(:[\w-]+)\(([^()]*)\)/, (_, name: string, inside: string) =>
      [":is", ":where"].includes(name) && inside.split(",").every(isScoped) ? `.${names[0]} ` : "",
    );
    return reduced === selector ? selector.split(",").every((branch) => own.test(branch)) : isScoped(reduced);
  };
  return selectorsOf(css).filter((list) => !isScoped(list));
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

const allSelectors = readdirSync(styles).flatMap((sheet) => selectorsOf(readFileSync(join(styles, sheet), "utf8")));

/** Whether a `:has()` decides the style of another element than its own. */
function hasFarReach(list: string): boolean {
  // From the inside out, each bracket becomes a mark if it is or holds a `:has()`.
  const reduced = list.replace(/(:[\w-]+)\(([^()]*)\)/, (_, name: string, inside: string) => (name === ":has" || inside.includes("§") ? "§" : "_"));
  return reduced === list ? /§[^,]*[\s>+~]/.test(list) : hasFarReach(reduced);
}

// Chromium pools what all such rules can reach, and restyles it under any element with a `:has()` whenever a node is added
// there. One that ended in `span` made every row of the queue cost a restyle in every frame.
void test("a :has() styles only its own element", () => {
  for (const far of [".a:has(.b) span", ".a:not(:has(> .b)) > i", "b, .a:is(:has(+ .b), .c).d ~ .e"]) assert.ok(hasFarReach(far), far);
  for (const near of [".a .b:has(> .c + .d)", ".a:has(.b), .c .d"]) assert.ok(!hasFarReach(near), near);
  assert.deepEqual(allSelectors.filter(hasFarReach), []);
});

// With one such rule anywhere, adding or removing a child of any element restyles all that the element holds.
void test("a rule for any next sibling starts from a class or an attribute", () => {
  const isLoose = (list: string) => /(^|[\s>(])(\*|[a-z]+)\s*[+~]\s*[*:]/.test(list);
  assert.deepEqual([".a > * + *", "summary + :not(b)", ".a + *", "li + li"].map(isLoose), [true, true, false, false]);
  assert.deepEqual(allSelectors.filter(isLoose), []);
});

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
