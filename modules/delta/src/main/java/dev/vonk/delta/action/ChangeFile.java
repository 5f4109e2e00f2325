package dev.vonk.delta.action;

import java.util.Map;
/// A file of the change data feed. A commit that has any tells all its changes through them.

public record ChangeFile(String path, Map<String, String> partitionValues, long size) implements Action {}
