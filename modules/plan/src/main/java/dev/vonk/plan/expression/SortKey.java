package dev.vonk.plan.expression;

public record SortKey(Expression value, boolean ascending, boolean nullsFirst) {
    public SortKey withValue(Expression replaced) {
        return new SortKey(replaced, ascending, nullsFirst);
    }
}
