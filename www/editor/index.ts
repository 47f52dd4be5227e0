// What src/web/ui/editor/bridge.rs calls. Every position is in UTF-16 units.

import { Editor, type Host } from "./editor.ts";

export const editorBridge = {
  create(
    parent: HTMLElement,
    kinds: Host["kinds"],
    tokenize: Host["tokenize"],
    lineComment: Host["lineComment"],
    onEdit: Host["onEdit"],
    complete: Host["complete"],
    describe: Host["describe"],
    repairs: Host["repairs"],
  ): Editor {
    return new Editor(parent, { kinds, tokenize, lineComment, onEdit, complete, describe, repairs });
  },
};
