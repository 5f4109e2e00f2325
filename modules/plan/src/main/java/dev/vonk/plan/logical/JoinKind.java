package dev.vonk.plan.logical;

public enum JoinKind {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    /// The left rows that have a match.
    SEMI,
    /// The left rows that have none.
    ANTI,
    /// Every left row, and a mark that says whether it has a match: EXISTS anywhere but at the top of a filter.
    MARK,
    /// A left join that fails if a left row has two matches: a scalar subquery.
    SINGLE;

    public boolean outputsRight() {
        return this != SEMI && this != ANTI && this != MARK;
    }

    public boolean padsLeft() {
        return this == RIGHT || this == FULL;
    }

    public boolean padsRight() {
        return this == LEFT || this == FULL || this == SINGLE;
    }
}
