// One CodeMirror view, which shows one file at a time and remembers the others' history and scroll.

import { isolateHistory } from "@codemirror/commands";
import { Annotation, Compartment, EditorState, type Extension, type StateEffect } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import { bracketMatching } from "./brackets.ts";
import { costs, showCosts, type LineCost } from "./costs.ts";
import { editing } from "./editing.ts";
import { findings, setFindings, type Finding } from "./findings.ts";
import { help, type Helper } from "./help.ts";
import { marks, setMarks, type Mark } from "./marks.ts";
import { repairing, type Repair } from "./repair.ts";
import { runningLine, showRunning } from "./running.ts";
import { difference, TextSync } from "./text-sync.ts";
import { highlighting } from "./tokens.ts";
import { watching } from "./watching.ts";

/** What the Rust side provides. */
export interface Host extends Helper {
  /** The name of each kind of token. */
  kinds: string[];
  /** The start, end and kind of each token, one after another. */
  tokenize: (path: string, text: string) => Uint32Array;
  lineComment: (path: string) => string | undefined;
  onEdit: (path: string, text: string) => void;
  /** The changes that mend code pasted from a forum. */
  repairs: (path: string, text: string) => Repair[];
}

interface OpenFile {
  path: string;
  sync: TextSync;
  /** As it was when the file was last put away. */
  state: EditorState;
  scroll?: StateEffect<unknown>;
  /** What `fileSettings` was last filled for. */
  settings?: string;
}

/** New messages wait for this long a pause in typing, so that half a statement is not scolded. */
const typingPause = 450;
const fromHost = Annotation.define<true>();
const fileSettings = new Compartment();

export class Editor {
  private readonly view: EditorView;
  private readonly files = new Map<string, OpenFile>();
  private current?: OpenFile;
  private lastTyped = -Infinity;
  private marksTimer?: number;
  private listener?: { seek: (frame: number) => void; watch: (name: string) => void };

  constructor(
    parent: HTMLElement,
    private readonly host: Host,
  ) {
    this.view = new EditorView({ parent });
  }

  show(path: string, hostText: string, readOnly: boolean): void {
    const text = hostText.replace(/\r\n?/g, "\n");
    const file = this.files.get(path) ?? { path, sync: new TextSync(text), state: this.newState(text) };
    this.files.set(path, file);
    if (file !== this.current) this.switchTo(file);
    if (file.sync.isNews(text)) this.replaceText(file, text);

    const settings = `${readOnly} ${path}`;
    if (file.settings !== settings) {
      file.settings = settings;
      this.view.dispatch({ effects: fileSettings.reconfigure(this.settingsFor(path, readOnly)) });
    }
  }

  /** Goes back to a file that was shown before, as it was left. */
  returnTo(path: string): void {
    const file = this.files.get(path);
    if (file && file !== this.current) this.switchTo(file);
  }

  rename(from: string, to: string): void {
    const file = this.files.get(from);
    if (!file) return;
    file.path = to;
    this.files.delete(from);
    this.files.set(to, file);
  }

  setMarks(list: Mark[]): void {
    const apply = () => this.view.dispatch({ effects: setMarks.of(list) });
    const wait = this.lastTyped + typingPause - performance.now();
    clearTimeout(this.marksTimer);
    if (wait > 0 && list.length > 0) this.marksTimer = window.setTimeout(apply, wait);
    else apply();
  }

  setFindings(list: Finding[]): void {
    this.view.dispatch({ effects: setFindings.of(list) });
  }

  setCosts(list: LineCost[] | undefined): void {
    showCosts(this.view, list);
  }

  listen(seek: (frame: number) => void, watch: (name: string) => void): void {
    this.listener = { seek, watch };
  }

  setRunning(position: number | undefined): void {
    showRunning(this.view, position);
  }

  reveal(position: number): void {
    const anchor = Math.min(position, this.view.state.doc.length);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { yMargin: 60 }) });
    // The timeline and the map are worked with letter keys, which must not land in the code.
    const { activeElement } = this.view.root;
    if (!activeElement?.closest("[role=application]")) this.focus();
  }

  focus(): void {
    this.view.focus();
  }

  destroy(): void {
    clearTimeout(this.marksTimer);
    this.view.destroy();
  }

  private switchTo(file: OpenFile): void {
    if (this.current) {
      this.current.state = this.view.state;
      this.current.scroll = this.view.scrollSnapshot();
    }
    this.current = file;
    this.lastTyped = -Infinity;
    this.view.setState(file.state);
    if (file.scroll) this.view.dispatch({ effects: file.scroll });
    else this.view.scrollDOM.scrollTo(0, 0);
  }

  /** A small change, such as a repair, can be undone. A rewrite is another document, with its own history. */
  private replaceText(file: OpenFile, text: string): void {
    const old = this.view.state.doc.toString();
    const changes = difference(old, text);
    if (changes.to - changes.from < old.length / 2) {
      this.view.dispatch({ changes, annotations: [fromHost.of(true), isolateHistory.of("full")] });
    } else {
      file.settings = undefined;
      this.view.setState(this.newState(text));
      this.view.scrollDOM.scrollTo(0, 0);
    }
  }

  private newState(doc: string): EditorState {
    const listener = EditorView.updateListener.of((update) => this.report(update));
    const analysis = [
      findings((frame) => this.listener?.seek(frame)),
      watching((name) => this.listener?.watch(name)),
      costs,
    ];
    return EditorState.create({
      doc,
      extensions: [fileSettings.of([]), editing(doc), bracketMatching, marks, analysis, runningLine, listener],
    });
  }

  private settingsFor(path: string, readOnly: boolean): Extension {
    const commentTokens = { line: this.host.lineComment(path) };
    return [
      highlighting({ kinds: this.host.kinds, tokenize: (text) => this.host.tokenize(path, text) }),
      help(path, this.host),
      repairing((text) => this.host.repairs(path, text)),
      EditorState.readOnly.of(readOnly),
      EditorState.languageData.of(() => [{ commentTokens }]),
      EditorView.contentAttributes.of({
        "aria-label": `Code of ${path}`,
        "aria-description":
          "Press Escape and then Tab to leave the editor. F1 describes the command at the cursor, " +
          "F8 reads the next finding, and F9 watches the variable at the cursor.",
        tabindex: "0",
      }),
    ];
  }

  private report({ transactions, state }: ViewUpdate): void {
    if (!this.current || !transactions.some((change) => change.docChanged && !change.annotation(fromHost))) return;
    const text = state.doc.toString();
    this.lastTyped = performance.now();
    this.current.sync.sent(text);
    this.host.onEdit(this.current.path, text);
  }
}
