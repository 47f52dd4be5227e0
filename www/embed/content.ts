// Reads the scripts that are written inside a <tick-scope>.

export interface InlineFile {
  path: string;
  text: string;
}

const extensions: Record<string, string> = { sqf: "sqf", sqs: "sqs", fsm: "fsm", zs: "zs", zscript: "zs" };

/** Each `<script>`, `<pre>` or `<code>` is a file. Without any, the element's bare text is. */
export function inlineFiles(element: HTMLElement): InlineFile[] {
  const all = [...element.querySelectorAll("script, pre, code")];
  const outermost = all.filter((block) => !all.some((other) => other !== block && other.contains(block)));
  // A documentation tool may put buttons in a <pre>, beside the code.
  const blocks = outermost.map((block) => block.querySelector("code") ?? block);
  const stray = element.firstElementChild;
  if (blocks.length === 0 && stray) {
    throw new Error(
      `The page read part of its script as the tag <${stray.localName}>. ` +
        'Put the script in <script type="text/plain">, or in a code block.',
    );
  }
  const files = (blocks.length > 0 ? blocks : [element]).map((block) => ({
    path: pathOf(block, element),
    text: dedent(block.textContent),
  }));
  if (files.some(({ path }, index) => files.findIndex((file) => file.path === path) !== index)) {
    throw new Error("Two of its scripts have the same name. Give each its own with data-file.");
  }
  return blocks.length === 0 ? files.filter(({ text }) => text) : files;
}

function pathOf(block: Element, element: HTMLElement): string {
  const named = block.closest("[data-file]");
  if (named && element.contains(named)) return named.getAttribute("data-file") ?? "";
  const classes = block.closest("[class*=language-], [class*=highlight-]")?.className ?? "";
  const language = /\b(?:language|highlight)-(sqf|sqs|fsm|zs|zscript)\b/.exec(classes)?.[1] ?? "";
  const extension = extensions[language] ?? (element.getAttribute("view") === "zquest" ? "zs" : "sqf");
  return `${extension === "zs" ? "main" : "init"}.${extension}`;
}

/** Drops the blank lines at both ends and the indentation that all lines share. */
function dedent(text: string): string {
  const lines = text.trimEnd().split(/\r?\n/);
  while (lines[0]?.trim() === "") lines.shift();
  const indents = lines.filter((line) => line.trim()).map((line) => /^[ \t]*/.exec(line)?.[0] ?? "");
  let shared = indents[0] ?? "";
  for (const indent of indents) while (!indent.startsWith(shared)) shared = shared.slice(0, -1);
  return lines.map((line) => `${line.startsWith(shared) ? line.slice(shared.length) : ""}\n`).join("");
}
