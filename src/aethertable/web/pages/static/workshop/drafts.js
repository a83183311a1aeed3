// All the drafts on this device.

import { openStore } from "../common/storage.js";

export const drafts = openStore("workshop");
export const newDraft = (name, text) => ({ name, title: "", text, since: text, undo: [], redo: [], edits: [], typing: {} });
