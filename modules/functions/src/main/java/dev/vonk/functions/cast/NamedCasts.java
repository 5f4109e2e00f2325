package dev.vonk.functions.cast;

import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.plan.expression.Expression;

/// Casts that are written as calls: `int(x)`.
final class NamedCasts {
    private NamedCasts() {}

    @Scalar(names = "boolean", types = "any", about = "The value cast to BOOLEAN.", example = "boolean(1) => true")
    static Expression toBoolean(Binding call) {
        return Functions.cast(call.argument(0), SimpleType.BOOLEAN, call.mode());
    }

    @Scalar(names = "tinyint", types = "any", about = "The value cast to TINYINT.", example = "tinyint('7') => 7")
    static Expression toTinyint(Binding call) {
        return Functions.cast(call.argument(0), SimpleType.BYTE, call.mode());
    }

    @Scalar(names = "smallint", types = "any", about = "The value cast to SMALLINT.", example = "smallint('7') => 7")
    static Expression toSmallint(Binding call) {
        return Functions.writtenCast(call.argument(0), SimpleType.SHORT, call.mode());
    }

    @Scalar(names = "int", types = "any", about = "The value cast to INT.", example = "int(7.9) => 7")
    static Expression toInt(Binding call) {
        return Functions.writtenCast(call.argument(0), SimpleType.INT, call.mode());
    }

    @Scalar(names = "bigint", types = "any", about = "The value cast to BIGINT.", example = "bigint('7') => 7")
    static Expression toBigint(Binding call) {
        return Functions.writtenCast(call.argument(0), SimpleType.LONG, call.mode());
    }

    @Scalar(names = "float", types = "any", about = "The value cast to FLOAT.", example = "float(7) => 7.0")
    static Expression toFloat(Binding call) {
        return Functions.cast(call.argument(0), SimpleType.FLOAT, call.mode());
    }

    @Scalar(names = "double", types = "any", about = "The value cast to DOUBLE.", example = "double(7) => 7.0")
    static Expression toDouble(Binding call) {
        return Functions.cast(call.argument(0), SimpleType.DOUBLE, call.mode());
    }

    @Scalar(names = "decimal", types = "any", about = "The value cast to DECIMAL.", example = "decimal(7.5) => 8")
    static Expression toDecimal(Binding call) {
        return Functions.cast(call.argument(0), new DecimalType(10, 0), call.mode());
    }

    @Scalar(names = "string", types = "any", about = "The value cast to STRING.", example = "string(7) => 7")
    static Expression toString(Binding call) {
        return Functions.cast(call.argument(0), StringType.STRING, call.mode());
    }

    @Scalar(names = "binary", types = "any", about = "The value cast to BINARY.", example = "binary('a') => [61]")
    static Expression toBinary(Binding call) {
        return Functions.cast(call.argument(0), SimpleType.BINARY, call.mode());
    }

    @Scalar(
            names = "date",
            types = "any",
            about = "The value cast to DATE.",
            example = "date('2024-2-9') => 2024-02-09")
    static Expression toDate(Binding call) {
        return Functions.cast(call.argument(0), SimpleType.DATE, call.mode());
    }

    @Scalar(
            names = "timestamp",
            types = "any",
            about = "The value cast to TIMESTAMP.",
            example = "timestamp('2024-2-9') => 2024-02-09 00:00:00")
    static Expression toTimestamp(Binding call) {
        return Functions.cast(call.argument(0), SimpleType.TIMESTAMP, call.mode());
    }
}
