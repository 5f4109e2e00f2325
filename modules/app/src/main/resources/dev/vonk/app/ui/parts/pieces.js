// Small parts that several pages have.

import { h } from "../dom.js";
import { bytes, count, percent, shortPaths } from "../format.js";
import { choice, choose } from "../route.js";

/** @import {Child} from "../dom.js" */
/** @import {Cache, JobHead, Page, Run, Timed} from "../types.js" */

/**
 * @template T
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: T) => Child} cell
 * @property {"number" | "wide"} [kind]
 * @property {string} [sort] what a click on the title sorts by
 * @property {(row: T) => unknown} [wanted] the column is left out unless this holds for some row
 */

/**
 * @template T
 * @param {T[]} rows
 * @param {Column<T>[]} all
 */
export function table(rows, all) {
  const columns = all.filter((column) => !column.wanted || rows.some(column.wanted));
  const titles = columns.map(({ title, kind = "", sort }) => {
    const chosen = choice("sort") === sort;
    const onclick = () => choose({ sort: chosen || !sort ? "" : sort });
    return h(
      `th.${kind}`,
      { "aria-sort": chosen && "descending" },
      sort ? h("button.plain", { onclick, title: "Sort, with the largest first" }, title) : title,
    );
  });
  const lines = rows.map((row) =>
    h(
      "tr",
      {},
      columns.map(({ kind = "", cell }) => h(`td.${kind}`, {}, cell(row))),
    ),
  );
  return h("div.card.scrolls", {}, h("table", {}, h("thead", {}, h("tr", {}, titles)), h("tbody", {}, lines)));
}

/** @param {Record<string, string>} values */
export function keyValueTable(values) {
  return table(Object.entries(values), [
    { title: "Name", cell: ([key]) => h("code.key", {}, key) },
    { title: "Value", kind: "wide", cell: ([, value]) => h("code.value", {}, value) },
  ]);
}

/** @param {Pick<Page<unknown>, "page" | "pages" | "total">} rows */
export function pager({ page, pages, total }) {
  const step = (/** @type {string} */ label, /** @type {number} */ to) =>
    h("button", { disabled: to < 1 || to > pages, onclick: () => choose({ page: to }) }, label);
  return (
    pages > 1 &&
    h(
      "div.pager",
      {},
      `${count(total)} in all, page ${page} of ${pages}`,
      step("Previous", page - 1),
      step("Next", page + 1),
    )
  );
}

/**
 * @param {string} name of the choice in the address
 * @param {Record<string, string>} labels by their values
 * @param {string} current
 */
export function segments(name, labels, current = choice(name)) {
  return h(
    "div.segments",
    {},
    Object.entries(labels).map(([value, label]) =>
      h("button", { "aria-pressed": String(value === current), onclick: () => choose({ [name]: value }) }, label),
    ),
  );
}

/** @param {string} label */
export function searchBox(label) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ event) => choose({ search: event.target.value });
  return h("input", { type: "search", placeholder: label, "aria-label": label, value: choice("search"), oninput });
}

/**
 * @param {string} title
 * @param {...Child} controls
 */
export const heading = (title, ...controls) => h("div.heading", {}, h("h2", {}, title), ...controls);

/**
 * @param {string} title
 * @param {...Child} more
 */
export const empty = (title, ...more) => h("div.card.empty", {}, h("h2", {}, title), ...more);

/** @param {[label: string, value: Child, note?: Child][]} entries */
export function tiles(entries) {
  return h(
    "div.tiles",
    {},
    entries.map(([label, value, note]) =>
      h("div.card", {}, h("small", {}, label), h("strong", {}, value), h("small", {}, note)),
    ),
  );
}

/** @param {string} state in lower case */
export const badge = (state) => h(`span.badge.${state}`, {}, state);

/**
 * What was running when its run ended has no end in the log.
 *
 * @param {Timed} item
 * @param {Run} run
 */
export function stateOf(item, run) {
  return item.state === "RUNNING" && run.life !== "RUNNING" ? "interrupted" : item.state.toLowerCase();
}

/**
 * @param {Timed} item
 * @param {Run} run
 */
export const elapsed = (item, run) => Math.max(0, (item.ended || run.status.time) - item.started);

/**
 * @param {number} share
 * @param {string} state gives the colour
 */
export function meter(share, state = "running") {
  return h(
    `span.meter.${state}`,
    { role: "img", "aria-label": percent(share), title: percent(share) },
    h("span", { style: { width: `${100 * Math.min(1, share)}%` } }),
  );
}

/** @param {number} amount */
export const size = (amount) => (amount > 0 ? bytes(amount) : none());

export const none = () => h("span.faint", {}, "–");

/** @param {Pick<Cache, "hits" | "misses">} cache */
export const hitRate = ({ hits, misses }) => (hits + misses ? percent(hits / (hits + misses)) : none());

/** @param {Run} run */
export const runName = (run) => run.status.name || `vonk ${run.command}`;

/**
 * What a job does, in a few words.
 *
 * @param {JobHead} job
 */
export function jobName({ action, subject }) {
  return [action, shortPaths(subject)].filter(Boolean).join(" · ");
}

/** @param {JobHead} job */
export const tags = (job) => job.tags.map((tag) => h("span.tag", {}, tag));
