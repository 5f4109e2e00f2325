import { ask } from "../api.js";
import { h } from "../dom.js";
import { empty, heading, keyValueTable, searchBox } from "../parts/pieces.js";
import { choice } from "../route.js";

/** @import {Run, View} from "../types.js" */
/** @typedef {Record<string, string>} Values */

/**
 * @param {Run} run
 * @returns {Promise<View>}
 */
export async function settingsPage(run) {
  /** @type {Record<"system" | "settings" | "defaults" | "latestSession", Values>} */
  const { system, settings, defaults, latestSession } = await ask(`runs/${run.id}/settings`);
  const words = choice("search").trim().toLowerCase();
  const sections = Object.entries({
    "Set at the start": settings,
    "Set by the session of the latest job": only(latestSession, (key, value) => settings[key] !== value),
    System: system,
    Defaults: defaults,
  })
    .map(([title, values]) => ({
      title,
      values: only(values, (key, value) => `${key} ${value}`.toLowerCase().includes(words)),
    }))
    .filter(({ values }) => Object.keys(values).length);
  return () => [
    heading("Settings", searchBox("Search settings")),
    sections.length
      ? sections.map(({ title, values }) => [h("h3.section", {}, title), keyValueTable(values)])
      : empty("No setting matches"),
  ];
}

/**
 * @param {Values} values
 * @param {(key: string, value: string) => boolean} wanted
 */
function only(values, wanted) {
  return Object.fromEntries(Object.entries(values).filter(([key, value]) => wanted(key, value)));
}
