/// What runs inside the task of an RDD stage: grouping, sorting, writing shuffle blocks, caching.
package dev.vonk.engine.rdd.task;
