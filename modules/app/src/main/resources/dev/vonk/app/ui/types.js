// What the server sends: the records of dev.vonk.app.history and of dev.vonk.app.ui.Api. Times are microseconds since
// 1970, durations are microseconds, and an end that has not come is 0.

/** @typedef {"RUNNING" | "SUCCEEDED" | "FAILED" | "CANCELLED"} State */
/** @typedef {"RUNNING" | "FINISHED" | "CRASHED"} Life */
/** @typedef {{state: State, started: number, ended: number}} Timed */

/**
 * @typedef {Record<"inputRows" | "inputBytes" | "shuffleReadRows" | "shuffleReadBytes" | "shuffleWriteRows" |
 *   "shuffleWriteBytes" | "spilledBytes" | "peakMemory" | "cacheHits" | "cacheMisses", number>} Amounts
 */
/** @typedef {{running: number, succeeded: number, failed: number, time: number, amounts: Amounts}} Work */

/**
 * @typedef {Timed & {stage: number, partition: number, attempt: number, executor: string, amounts: Amounts,
 *   error?: string}} Task
 */
/**
 * @typedef {Timed & {id: number, name: string, inputs: number[], parts: number, finishedParts: number, work: Work,
 *   medianTask: number, longestTask: number}} Stage
 */
/** @typedef {{name: string, unit: "COUNT" | "BYTES" | "PEAK_BYTES" | "NANOSECONDS", value: number}} Measure */
/**
 * @typedef {{id: number, stage: number, name: string, subject: string, details: string[], metrics: Measure[],
 *   inputs: number[]}} Operator
 */
/** @typedef {{stage: number, technique: string, detail: string}} Decision */
/** @typedef {Timed & {id: number, action: string, sql: string, subject: string, tags: string[], error?: string}} JobHead */
/** @typedef {JobHead & {stages: number, progress: number, work: Work}} JobRow */
/**
 * @typedef {JobHead & {query: boolean, stages: Stage[], operators: Operator[], planned: Operator[],
 *   decisions: Decision[], settings: Record<string, string>}} Job
 */

/**
 * @typedef {{info: {id: string, host: string, cores: number, memory: number, added: number, removed: number,
 *   reason: string}, work: Work}} Executor
 */
/** @typedef {{bytes: number, hits: number, misses: number}} Cache */
/**
 * @typedef {Cache & {kind: "DATAFRAME" | "RDD", name: string, partitions: number, cachedPartitions: number,
 *   rows: number}} CachedData
 */
/**
 * @typedef {object} Status
 * @property {number} time when it was taken, which is "now" for all that is shown of its run
 * @property {string} name
 * @property {Partial<Record<State, number>>} jobs
 * @property {Executor[]} executors
 * @property {Record<"heap" | "heapLimit" | "managed" | "managedPeak" | "managedLimit", number>} memory
 * @property {Cache} columnCache
 * @property {Cache} diskCache
 * @property {CachedData[]} cached
 */
/** @typedef {{id: string, command: string, started: number, life: Life, status: Status}} Run */
/** @typedef {{folder?: string, runs: (Run | {id: string, error: string})[]}} RunList */

/**
 * @template T
 * @typedef {{rows: T[], page: number, pages: number, total: number, kept: number}} Page
 */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/**
 * @typedef {{width: number, height: number, nodes: Box[], groups: Record<string, Box>,
 *   edges: {from: number, to: number, points: {x: number, y: number}[]}[]}} Layout
 */

/** @typedef {() => import("./dom.js").Child} View Draws what a page has loaded, as often as it is asked. */

export {};
