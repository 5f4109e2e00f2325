import { h } from "../dom.js";
import { compact, count } from "../format.js";
import { empty, heading, hitRate, meter, none, size, table } from "../parts/pieces.js";

/** @import {Cache, Run, View} from "../types.js" */

/**
 * @template {Cache} T
 * @returns {import("../parts/pieces.js").Column<T>[]}
 */
function cacheColumns() {
  return [
    { title: "Size", kind: "number", cell: (cache) => size(cache.bytes) },
    { title: "Hits", kind: "number", cell: (cache) => count(cache.hits) },
    { title: "Misses", kind: "number", cell: (cache) => count(cache.misses) },
    {
      title: "Hit rate",
      kind: "number",
      cell: (cache) =>
        h("span.row", {}, hitRate(cache), meter(cache.hits / (cache.hits + cache.misses || 1), "succeeded")),
    },
  ];
}

/**
 * @param {Run} run
 * @returns {View}
 */
export function storagePage({ status, life }) {
  const total = (/** @type {"cacheHits" | "cacheMisses"} */ key) =>
    status.executors.reduce((sum, { work }) => sum + work.amounts[key], 0);
  const rddBytes = status.cached.reduce((sum, data) => sum + (data.kind === "RDD" ? data.bytes : 0), 0);
  const caches = [
    {
      ...status.columnCache,
      name: "Column cache",
      about: "Columns of Parquet files that queries read again, in this process's memory",
    },
    { ...status.diskCache, name: "Disk cache", about: "Blocks of remote files, on the local disk" },
    {
      bytes: rddBytes,
      hits: total("cacheHits"),
      misses: total("cacheMisses"),
      name: "Persisted RDDs",
      about: "Partitions of all RDDs so far, on all executors",
    },
  ];
  return () => [
    heading("Caches"),
    table(caches, [
      { title: "Cache", kind: "wide", cell: ({ name, about }) => [name, h("small.clipped", {}, about)] },
      ...cacheColumns(),
    ]),
    heading(`Cached DataFrames and RDDs${life === "RUNNING" ? "" : ", as last seen"}`),
    status.cached.length
      ? table(status.cached, [
          { title: "Kind", cell: (data) => (data.kind === "RDD" ? "RDD" : "DataFrame") },
          {
            title: "Name or columns",
            kind: "wide",
            cell: (data) => h("code.clipped", { title: data.name }, data.name),
          },
          {
            title: "Partitions cached",
            kind: "number",
            cell: (data) =>
              data.cachedPartitions
                ? `${count(data.cachedPartitions)} of ${count(data.partitions)}`
                : h("span.faint", {}, "none"),
          },
          { title: "Rows", kind: "number", cell: (data) => (data.rows < 0 ? none() : compact(data.rows)) },
          ...cacheColumns(),
        ])
      : empty(
          life === "RUNNING" ? "Nothing is cached" : "The log tells of none",
          h("p", {}, h("code", {}, "cache()"), " and ", h("code", {}, "persist()"), " keep rows for later jobs."),
        ),
  ];
}
