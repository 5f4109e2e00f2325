package dev.vonk.data.type;

/// How strings compare. Join, group, sort and partition keys take it from their [StringType].
public enum Collation {
    UTF8_BINARY
}
