package dev.vonk.sql;

import dev.vonk.engine.Job;
import dev.vonk.engine.PivotValues;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/// The result of [Dataset#groupBy], waiting for its aggregates.
public final class RelationalGroupedDataset {
    private final DatasetActions<?> input;
    private final List<Expr> keys;
    private final Function<List<Expr>, Relation> aggregation;

    RelationalGroupedDataset(DatasetActions<?> input, List<Expr> keys) {
        this(input, keys, aggregates -> new Relation.Aggregate(input.relation, keys, aggregates));
    }

    private RelationalGroupedDataset(
            DatasetActions<?> input, List<Expr> keys, Function<List<Expr>, Relation> aggregation) {
        this.input = input;
        this.keys = keys;
        this.aggregation = aggregation;
    }

    public Dataset<Row> agg(Column first, Column... rest) {
        return input.rows(aggregation.apply(Stream.concat(Stream.of(first), Stream.of(rest))
                .map(Column::expr)
                .toList()));
    }

    public Dataset<Row> count() {
        return agg(functions.count("*").as("count"));
    }

    public Dataset<Row> sum(String first, String... rest) {
        return each("sum", first, rest);
    }

    public Dataset<Row> avg(String first, String... rest) {
        return each("avg", first, rest);
    }

    public Dataset<Row> min(String first, String... rest) {
        return each("min", first, rest);
    }

    public Dataset<Row> max(String first, String... rest) {
        return each("max", first, rest);
    }

    /// Runs a query for the column's values.
    public RelationalGroupedDataset pivot(String column) {
        return pivotOn(
                column,
                PivotValues.of(
                        input.session, input.relation, functions.col(column).expr(), new Job()));
    }

    public RelationalGroupedDataset pivot(String column, List<?> values) {
        return pivotOn(column, values.stream().map(Arguments::value).toList());
    }

    private RelationalGroupedDataset pivotOn(String column, List<Expr> values) {
        return new RelationalGroupedDataset(
                input,
                keys,
                aggregates -> new Relation.Pivot(
                        input.relation, keys, functions.col(column).expr(), values, aggregates));
    }

    private Dataset<Row> each(String function, String first, String... rest) {
        return input.rows(aggregation.apply(Stream.of(Arguments.named(first, rest))
                .map(column -> Arguments.call(function, column).expr())
                .toList()));
    }
}
