// What this device wants, at any table: the guide, sound and vibration.

import { shelf } from "../common/storage.js";

const saved = shelf("device");
const wanted = { guide: true, sound: false, vibration: false, ...saved.get("preferences") };

export const wants = (name) => wanted[name];

export function showPreferences() {
  document.body.classList.toggle("unguided", !wanted.guide);
  for (const box of document.querySelectorAll("[role=checkbox][data-prefer]")) box.ariaChecked = wanted[box.dataset.prefer];
}

export function togglePreference(name) {
  wanted[name] = !wanted[name];
  saved.put("preferences", wanted);
  showPreferences();
}

showPreferences();
