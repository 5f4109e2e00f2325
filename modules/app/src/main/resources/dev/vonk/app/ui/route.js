// The address says what is shown: #/RUN/PAGE/...?choices. Back, reload and links therefore work.

import { reload } from "./dom.js";

export function route() {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const [run = "", ...steps] = path.split("/").filter((step) => /^[\w-]+$/.test(step));
  return { path, run, steps, choices: new URLSearchParams(query) };
}

/**
 * The address of a page of the current run.
 *
 * @param {...(string | number)} steps
 */
export function link(...steps) {
  return `#/${[route().run, ...steps].join("/")}`;
}

/** @param {string} name */
export function choice(name) {
  return route().choices.get(name) ?? "";
}

/**
 * Changes choices such as a filter, and goes back to the first page unless that is among them.
 *
 * @param {Record<string, string | number>} changes
 */
export function choose(changes) {
  const { path, choices } = route();
  for (const [name, value] of Object.entries({ page: "", ...changes })) {
    choices.set(name, String(value));
    if (value === "") {
      choices.delete(name);
    }
  }
  history.replaceState(null, "", `#/${path}${choices.size ? `?${choices}` : ""}`);
  reload();
}
