package dev.vonk.data.type;

/// A column of a schema, or a member of a struct.
public record Field(String name, DataType type, boolean nullable) {}
