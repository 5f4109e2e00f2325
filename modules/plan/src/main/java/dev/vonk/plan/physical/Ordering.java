package dev.vonk.plan.physical;

/// A sort key in a physical plan.
public record Ordering(int position, boolean ascending, boolean nullsFirst) {}
