package dev.vonk.plan.table;

/// A part of a table that one thread reads. Splits are records of plain data, so that they can be sent to an executor.
public interface Split {
    /// About how many rows there are.
    long estimatedRows();

    /// The reader may leave out any rows that `pruner` rules out. By now it knows the query's runtime filters too.
    SplitReader open(Pruner pruner, int batchSize);

    default boolean isDivisible() {
        return false;
    }

    /// The rows between two fractions of a divisible split. Parts that meet at a fraction leave no row out.
    default Split part(double from, double to) {
        throw new UnsupportedOperationException();
    }
}
