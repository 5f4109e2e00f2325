// Amounts as people read them.

const WHOLE = new Intl.NumberFormat("en");
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });
const CALENDAR = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium", hourCycle: "h23" });

/** @param {number} amount */
export const count = (amount) => WHOLE.format(amount);

/** @param {number} amount */
export const compact = (amount) => (amount < 10_000 ? count(amount) : COMPACT.format(amount));

/** @param {number} share */
export const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);

/**
 * @param {number} amount
 * @param {string} noun
 */
export const plural = (amount, noun) => `${compact(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/** @param {number} amount */
const rounded = (amount) => (amount < 9.95 ? amount.toFixed(1) : amount.toFixed(0));

/** @param {number} amount */
export function bytes(amount) {
  const power = Math.min(5, Math.floor(Math.log2(Math.max(1, amount)) / 10));
  return power ? `${rounded(amount / 1024 ** power)} ${" KMGTP"[power]}iB` : `${amount} B`;
}

/** @param {number} microseconds */
export function duration(microseconds) {
  const seconds = Math.round(microseconds / 1e6);
  if (microseconds < 100) {
    return microseconds ? `${Math.ceil(microseconds)} µs` : "0";
  } else if (microseconds < 999_500) {
    return `${rounded(microseconds / 1e3)} ms`;
  } else if (seconds < 100) {
    return `${rounded(microseconds / 1e6)} s`;
  }
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/**
 * With its date, unless that is today.
 *
 * @param {number} microseconds
 */
export function moment(microseconds) {
  const date = new Date(microseconds / 1000);
  return (date.toDateString() === new Date().toDateString() ? CLOCK : CALENDAR).format(date);
}

/**
 * With only the end of each path, which says most.
 *
 * @param {string} text
 */
export const shortPaths = (text) => text.replace(/(?<!\S)(?:\w+:)?\/\S*\/(?=[^\s,])/g, "…/");

/** @param {import("./types.js").Measure} measure */
export function measured({ unit, value }) {
  return unit === "COUNT" ? count(value) : unit === "NANOSECONDS" ? duration(value / 1000) : bytes(value);
}
