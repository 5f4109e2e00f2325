package dev.vonk.sql;

import dev.vonk.data.UserCode;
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
import dev.vonk.syntax.Expr;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/// A function written in Java, which takes and returns the values that a [Row] holds.
public final class UserDefinedFunction {
    final UserCode code;

    interface Body extends Serializable {
        @Nullable
        Object call(List<DataType> types, List<@Nullable Object> arguments) throws Exception;
    }

    private interface JavaBody extends Serializable {
        @Nullable
        Object call(List<@Nullable Object> arguments) throws Exception;
    }

    /// `body` takes and returns the engine's boxed values.
    UserDefinedFunction(DataType type, Body body) {
        code = new Code(type, body);
    }

    /// No record, as it is no plain data.
    @SuppressWarnings("serial") // Types go beside the bytes.
    private static final class Code implements UserCode, Serializable {
        private static final long serialVersionUID = 1;

        private final DataType type;
        private final Body body;

        Code(DataType type, Body body) {
            this.type = type;
            this.body = body;
        }

        @Override
        public DataType type() {
            return type;
        }

        @Override
        public @Nullable Object apply(List<DataType> types, List<@Nullable Object> arguments) {
            try {
                return body.call(types, arguments);
            } catch (RuntimeException e) {
                throw e;
            } catch (Exception e) {
                throw new CompletionException(e);
            }
        }
    }

    static <A, R> UserDefinedFunction of(UDF1<A, R> code, DataType type) {
        return of(1, type, given -> code.call(at(given, 0)));
    }

    static <A, B, R> UserDefinedFunction of(UDF2<A, B, R> code, DataType type) {
        return of(2, type, given -> code.call(at(given, 0), at(given, 1)));
    }

    static <A, B, C, R> UserDefinedFunction of(UDF3<A, B, C, R> code, DataType type) {
        return of(3, type, given -> code.call(at(given, 0), at(given, 1), at(given, 2)));
    }

    static <R> UserDefinedFunction of(UDF0<R> code, DataType type) {
        return of(0, type, _ -> code.call());
    }

    static <A, B, C, D, R> UserDefinedFunction of(UDF4<A, B, C, D, R> code, DataType type) {
        return of(4, type, given -> code.call(at(given, 0), at(given, 1), at(given, 2), at(given, 3)));
    }

    static <A, B, C, D, E, R> UserDefinedFunction of(UDF5<A, B, C, D, E, R> code, DataType type) {
        return of(5, type, given -> code.call(at(given, 0), at(given, 1), at(given, 2), at(given, 3), at(given, 4)));
    }

    static <A, B, C, D, E, F, R> UserDefinedFunction of(UDF6<A, B, C, D, E, F, R> code, DataType type) {
        return of(
                6,
                type,
                given -> code.call(at(given, 0), at(given, 1), at(given, 2), at(given, 3), at(given, 4), at(given, 5)));
    }

    static <A, B, C, D, E, F, G, R> UserDefinedFunction of(UDF7<A, B, C, D, E, F, G, R> code, DataType type) {
        return of(
                7,
                type,
                given -> code.call(
                        at(given, 0),
                        at(given, 1),
                        at(given, 2),
                        at(given, 3),
                        at(given, 4),
                        at(given, 5),
                        at(given, 6)));
    }

    static <A, B, C, D, E, F, G, H, R> UserDefinedFunction of(UDF8<A, B, C, D, E, F, G, H, R> code, DataType type) {
        return of(
                8,
                type,
                given -> code.call(
                        at(given, 0),
                        at(given, 1),
                        at(given, 2),
                        at(given, 3),
                        at(given, 4),
                        at(given, 5),
                        at(given, 6),
                        at(given, 7)));
    }

    static <A, B, C, D, E, F, G, H, I, R> UserDefinedFunction of(
            UDF9<A, B, C, D, E, F, G, H, I, R> code, DataType type) {
        return of(
                9,
                type,
                given -> code.call(
                        at(given, 0),
                        at(given, 1),
                        at(given, 2),
                        at(given, 3),
                        at(given, 4),
                        at(given, 5),
                        at(given, 6),
                        at(given, 7),
                        at(given, 8)));
    }

    static <A, B, C, D, E, F, G, H, I, J, R> UserDefinedFunction of(
            UDF10<A, B, C, D, E, F, G, H, I, J, R> code, DataType type) {
        return of(
                10,
                type,
                given -> code.call(
                        at(given, 0),
                        at(given, 1),
                        at(given, 2),
                        at(given, 3),
                        at(given, 4),
                        at(given, 5),
                        at(given, 6),
                        at(given, 7),
                        at(given, 8),
                        at(given, 9)));
    }

    private static UserDefinedFunction of(int arity, DataType type, JavaBody body) {
        return new UserDefinedFunction(type, (types, arguments) -> {
            if (arguments.size() != arity) {
                throw new IllegalArgumentException("it takes " + arity + " arguments, not " + arguments.size());
            }
            List<@Nullable Object> values = new ArrayList<>(arity);
            types.forEach(each -> values.add(JavaValues.toJava(each, arguments.get(values.size()))));
            return JavaValues.fromJava(type, body.call(values));
        });
    }

    /// As in Spark, the user's code is given nulls, and a type that does not match shows when it runs.
    @SuppressWarnings({"unchecked", "NullAway", "TypeParameterUnusedInFormals"})
    private static <T> T at(List<@Nullable Object> values, int position) {
        return (T) values.get(position);
    }

    public Column apply(Column... arguments) {
        return new Column(new Expr.UserCall("UDF", code, Arguments.of(arguments)));
    }
}
