// This device's preferences, for every table: the guide, sound and vibration.

import { openStore } from "../common/storage.js";

const saved = openStore("device");
const preferences = { guide: true, sound: false, vibration: false, ...saved.get("preferences") };

export const prefers = (name) => preferences[name];

export function showPreferences() {
  document.body.classList.toggle("unguided", !preferences.guide);
  for (const box of document.querySelectorAll("[role=checkbox][data-prefer]")) box.ariaChecked = preferences[box.dataset.prefer];
}

export function togglePreference(name) {
  preferences[name] = !preferences[name];
  saved.put("preferences", preferences);
  showPreferences();
}

showPreferences();
