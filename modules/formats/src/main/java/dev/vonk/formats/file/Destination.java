package dev.vonk.formats.file;

import java.util.List;

/// Where a write goes, and how its rows are dealt out to files there.
///
/// @param bucketed whether each row comes with one more column than the write's schema: the number of its bucket
public record Destination(String path, WriteMode mode, List<String> partitionBy, boolean bucketed) {}
