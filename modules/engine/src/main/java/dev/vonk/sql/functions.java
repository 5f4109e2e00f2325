package dev.vonk.sql;

import dev.vonk.data.type.DataType;
import dev.vonk.sql.function.UDF0;
import dev.vonk.sql.function.UDF1;
import dev.vonk.sql.function.UDF10;
import dev.vonk.sql.function.UDF2;
import dev.vonk.sql.function.UDF3;
import dev.vonk.sql.function.UDF4;
import dev.vonk.sql.function.UDF5;
import dev.vonk.sql.function.UDF6;
import dev.vonk.sql.function.UDF7;
import dev.vonk.sql.function.UDF8;
import dev.vonk.sql.function.UDF9;
import dev.vonk.syntax.DottedName;
import dev.vonk.syntax.Expr;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Spark's `functions`. Each built-in has a method of its SQL name, whose arguments are columns and literal values;
/// where the first is a string, as in `sum("price")`, the strings name columns. The methods here are those that differ
/// from SQL.
@SuppressWarnings("IdentifierName")
public final class functions extends BuiltInFunctions {
    private static final AtomicLong NEXT_VARIABLE = new AtomicLong();

    private functions() {}

    public static Column col(String name) {
        return column(name, null);
    }

    public static Column column(String name) {
        return col(name);
    }

    static Column column(String name, @Nullable Long planId) {
        if (name.equals("*") || name.endsWith(".*")) {
            return new Column(new Expr.Star(
                    name.length() == 1 ? List.of() : DottedName.split(name.substring(0, name.length() - 2)),
                    planId,
                    null));
        }
        return new Column(new Expr.Name(DottedName.split(name), planId, null));
    }

    public static Column lit(@Nullable Object value) {
        return value instanceof Column column ? column : new Column(JavaValues.literal(value));
    }

    /// For [DataFrameWriterV2#partitionedBy].
    public static Column bucket(int buckets, Column column) {
        return call_function("bucket", lit(buckets), column);
    }

    public static Column input_file_name() {
        return call_function("input_file_name");
    }

    public static Column input_file_block_start() {
        return call_function("input_file_block_start");
    }

    public static Column input_file_block_length() {
        return call_function("input_file_block_length");
    }

    public static Column expr(String sql) {
        return Arguments.parsed(sql)[0];
    }

    public static Column call_function(String name, Column... arguments) {
        return Arguments.call(name, (Object[]) arguments);
    }

    public static Column callUDF(String name, Column... arguments) {
        return call_function(name, arguments);
    }

    public static Column when(Column condition, @Nullable Object value) {
        return new Column(
                new Expr.Case(null, List.of(new Expr.When(condition.expr(), Arguments.value(value))), null, null));
    }

    public static Column asc(String name) {
        return col(name).asc();
    }

    public static Column desc(String name) {
        return col(name).desc();
    }

    public static Column negate(Column value) {
        return Arguments.call("negative", value);
    }

    public static Column count(Object value) {
        return Arguments.call("count", value);
    }

    public static Column count_distinct(Object... values) {
        return distinct(Arguments.call("count", values));
    }

    public static Column countDistinct(Object... values) {
        return count_distinct(values);
    }

    public static Column sum_distinct(Object value) {
        return distinct(Arguments.call("sum", value));
    }

    public static Column trim(Column text) {
        return Arguments.call("trim", text);
    }

    public static Column trim(Column text, Object characters) {
        return Arguments.call("trim", lit(characters), text);
    }

    public static Column ltrim(Column text) {
        return Arguments.call("ltrim", text);
    }

    public static Column ltrim(Column text, Object characters) {
        return Arguments.call("ltrim", lit(characters), text);
    }

    public static Column rtrim(Column text) {
        return Arguments.call("rtrim", text);
    }

    public static Column rtrim(Column text, Object characters) {
        return Arguments.call("rtrim", lit(characters), text);
    }

    /// The seed is drawn now, so that each action on a dataset sees the same numbers.
    public static Column rand() {
        return rand(ThreadLocalRandom.current().nextLong());
    }

    public static Column rand(long seed) {
        return Arguments.call("rand", seed);
    }

    public static Column randn() {
        return randn(ThreadLocalRandom.current().nextLong());
    }

    public static Column randn(long seed) {
        return Arguments.call("randn", seed);
    }

    public static <T> Dataset<T> broadcast(Dataset<T> rows) {
        return rows.hint("broadcast");
    }

    public static Column transform(Column array, UnaryOperator<Column> body) {
        return Arguments.call("transform", array, lambda(body));
    }

    public static Column filter(Column array, UnaryOperator<Column> body) {
        return Arguments.call("filter", array, lambda(body));
    }

    public static Column exists(Column array, UnaryOperator<Column> body) {
        return Arguments.call("exists", array, lambda(body));
    }

    public static Column forall(Column array, UnaryOperator<Column> body) {
        return Arguments.call("forall", array, lambda(body));
    }

    public static Column transform(Column input, BinaryOperator<Column> body) {
        return Arguments.call("transform", input, lambda(body));
    }

    public static Column filter(Column input, BinaryOperator<Column> body) {
        return Arguments.call("filter", input, lambda(body));
    }

    public static Column array_sort(Column input, BinaryOperator<Column> body) {
        return Arguments.call("array_sort", input, lambda(body));
    }

    public static Column map_filter(Column input, BinaryOperator<Column> body) {
        return Arguments.call("map_filter", input, lambda(body));
    }

    public static Column transform_keys(Column input, BinaryOperator<Column> body) {
        return Arguments.call("transform_keys", input, lambda(body));
    }

    public static Column transform_values(Column input, BinaryOperator<Column> body) {
        return Arguments.call("transform_values", input, lambda(body));
    }

    public static Column zip_with(Column left, Column right, BinaryOperator<Column> body) {
        return Arguments.call("zip_with", left, right, lambda(body));
    }

    public static Column aggregate(Column array, Column start, BinaryOperator<Column> step) {
        return Arguments.call("aggregate", array, start, lambda(step));
    }

    public static Column aggregate(
            Column array, Column start, BinaryOperator<Column> step, UnaryOperator<Column> finish) {
        return Arguments.call("aggregate", array, start, lambda(step), lambda(finish));
    }

    public static <A, R> UserDefinedFunction udf(UDF1<A, R> code, DataType type) {
        return UserDefinedFunction.of(code, type);
    }

    public static <A, B, R> UserDefinedFunction udf(UDF2<A, B, R> code, DataType type) {
        return UserDefinedFunction.of(code, type);
    }

    public static <A, B, C, R> UserDefinedFunction udf(UDF3<A, B, C, R> code, DataType type) {
        return UserDefinedFunction.of(code, type);
    }

    public static <R> UserDefinedFunction udf(UDF0<R> code, DataType type) {
        return UserDefinedFunction.of(code, type);
    }

    public static <A, B, C, D, R> UserDefinedFunction udf(UDF4<A, B, C, D, R> code, DataType type) {
        return UserDefinedFunction.of(code, type);
    }

    public static <A, B, C, D, E, R> UserDefinedFunction udf(UDF5<A, B, C, D, E, R> code, DataType type) {
        return UserDefinedFunction.of(code, type);
    }

    public static <A, B, C, D, E, F, R> UserDefinedFunction udf(UDF6<A, B, C, D, E, F, R> code, DataType type) {
        return UserDefinedFunction.of(code, type);
    }

    public static <A, B, C, D, E, F, G, R> UserDefinedFunction udf(UDF7<A, B, C, D, E, F, G, R> code, DataType type) {
        return UserDefinedFunction.of(code, type);
    }

    public static <A, B, C, D, E, F, G, H, R> UserDefinedFunction udf(
            UDF8<A, B, C, D, E, F, G, H, R> code, DataType type) {
        return UserDefinedFunction.of(code, type);
    }

    public static <A, B, C, D, E, F, G, H, I, R> UserDefinedFunction udf(
            UDF9<A, B, C, D, E, F, G, H, I, R> code, DataType type) {
        return UserDefinedFunction.of(code, type);
    }

    public static <A, B, C, D, E, F, G, H, I, J, R> UserDefinedFunction udf(
            UDF10<A, B, C, D, E, F, G, H, I, J, R> code, DataType type) {
        return UserDefinedFunction.of(code, type);
    }

    private static Column distinct(Column aggregate) {
        Expr.Call call = (Expr.Call) aggregate.expr();
        return new Column(new Expr.Call(call.name(), call.arguments(), true, null, null));
    }

    private static Column lambda(UnaryOperator<Column> body) {
        String x = variable();
        return new Column(new Expr.Lambda(List.of(x), body.apply(col(x)).expr()));
    }

    private static Column lambda(BinaryOperator<Column> body) {
        String x = variable();
        String y = variable();
        return new Column(
                new Expr.Lambda(List.of(x, y), body.apply(col(x), col(y)).expr()));
    }

    private static String variable() {
        return "lambda_" + NEXT_VARIABLE.incrementAndGet();
    }
}
