/// What the engine tells of its work: the jobs, stages and tasks of queries and RDDs alike, and the executors.
package dev.vonk.engine.events;
