package dev.vonk.engine.random;

/// A column or an expression.
record Term(String sql, Kind kind) {}
