/// The record of a run: made from the engine's events, kept in memory for the web UI, and written to the event log.
/// The records of this package are the log's format, so their components may be added to but never renamed. Times are
/// microseconds since 1970, durations are microseconds, and an end that has not come is 0.
package dev.vonk.app.history;
