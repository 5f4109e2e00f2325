package dev.vonk.syntax;

import java.util.List;

/// The operators of pipe syntax that have rules of their own. The others are ordinary relations over a [Pass].
public sealed interface PipeStep {
    /// Hands on the input's columns. What follows cannot reach those that were dropped before.
    record Pass() implements PipeStep {}

    record Select(List<Expr> items, boolean distinct) implements PipeStep {}

    record Extend(List<Expr> items) implements PipeStep {}

    record Assign(Expr.Name column, Expr value) implements PipeStep {}

    record Drop(List<Expr.Name> columns) implements PipeStep {}

    /// The keys, then the aggregates. An integer among the keys is the position of an input column.
    record Aggregate(List<Expr> keys, List<Expr> aggregates) implements PipeStep {}
}
