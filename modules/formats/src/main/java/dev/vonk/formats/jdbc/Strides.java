package dev.vonk.formats.jdbc;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Cuts a table into partitions by ranges of one column. The bounds only place the cuts: every row is in one
/// partition.
final class Strides {
    private Strides() {}

    /// Empty for one partition of everything.
    static List<Condition> of(JdbcOptions options, List<RemoteColumn> columns) {
        String name = options.text("partitionColumn");
        long given = Stream.of("partitionColumn", "lowerBound", "upperBound")
                .filter(option -> options.text(option) != null)
                .count();
        if (name == null && given == 0) {
            return options.predicates().stream().map(Condition::of).toList();
        } else if (name == null || given < 3 || options.text("numPartitions") == null) {
            throw JdbcOptions.invalid(
                    "The options partitionColumn, lowerBound, upperBound and numPartitions go together.");
        } else if (options.text("query") != null) {
            throw JdbcOptions.invalid("The option partitionColumn needs dbtable, which may be `(SELECT ...) AS name`.");
        }
        RemoteColumn column = columns.stream()
                .filter(each -> each.identifier().equals(name))
                .findFirst()
                .orElseGet(() -> columns.get(JdbcTable.position(columns, name, options)));
        DataType type = column.type().isNumeric() ? SimpleType.LONG : column.type();
        if (!List.<DataType>of(SimpleType.LONG, SimpleType.DATE, SimpleType.TIMESTAMP, SimpleType.TIMESTAMP_NTZ)
                .contains(type)) {
            throw JdbcOptions.invalid(
                    "The partitionColumn must be a number, a date or a timestamp, not " + type.sql() + ".");
        }
        BigInteger lower = bound(options, "lowerBound", type);
        BigInteger span = bound(options, "upperBound", type).subtract(lower);
        if (span.signum() < 0) {
            throw JdbcOptions.invalid("The lowerBound is greater than the upperBound.");
        }
        BigInteger count = span.min(BigInteger.valueOf(options.count("numPartitions", 1, 1)));
        if (count.intValue() <= 1) {
            return List.of();
        }
        // As in Spark, the strides are equal, and what they leave over is shared between the two ends.
        BigInteger stride = span.divide(count);
        BigInteger cut =
                lower.add(span.mod(count).add(BigInteger.ONE).shiftRight(1)).add(stride);
        String subject = column.identifier();
        Literal from = new Literal(type, cut.longValue());
        List<Condition> partitions =
                new ArrayList<>(List.of(Condition.of(subject + " < ? OR " + subject + " IS NULL", from)));
        while (partitions.size() < count.intValue() - 1) {
            cut = cut.add(stride);
            Literal to = new Literal(type, cut.longValue());
            partitions.add(Condition.of(subject + " >= ? AND " + subject + " < ?", from, to));
            from = to;
        }
        partitions.add(Condition.of(subject + " >= ?", from));
        return partitions;
    }

    private static BigInteger bound(JdbcOptions options, String name, DataType type) {
        Binding cast = new Binding(name, List.of(), Mode.of(options.settings()));
        if (Constants.fold(cast.cast(Constants.string(options.text(name, "")), type))
                        .value()
                instanceof Long value) {
            return BigInteger.valueOf(value);
        }
        throw JdbcOptions.invalid("The " + name + " must be a " + type.sql() + ".");
    }
}
