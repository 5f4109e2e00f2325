package dev.vonk.sql;

import dev.vonk.data.type.DataType;
import dev.vonk.engine.Session;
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

/// Gives functions a name in a session's SQL.
public final class UdfRegistration {
    private final Session session;

    UdfRegistration(Session session) {
        this.session = session;
    }

    public void register(String name, UserDefinedFunction function) {
        session.registerFunction(name, function.code);
    }

    public <A, R> void register(String name, UDF1<A, R> code, DataType type) {
        register(name, functions.udf(code, type));
    }

    public <A, B, R> void register(String name, UDF2<A, B, R> code, DataType type) {
        register(name, functions.udf(code, type));
    }

    public <A, B, C, R> void register(String name, UDF3<A, B, C, R> code, DataType type) {
        register(name, functions.udf(code, type));
    }

    public <R> void register(String name, UDF0<R> code, DataType type) {
        register(name, functions.udf(code, type));
    }

    public <A, B, C, D, R> void register(String name, UDF4<A, B, C, D, R> code, DataType type) {
        register(name, functions.udf(code, type));
    }

    public <A, B, C, D, E, R> void register(String name, UDF5<A, B, C, D, E, R> code, DataType type) {
        register(name, functions.udf(code, type));
    }

    public <A, B, C, D, E, F, R> void register(String name, UDF6<A, B, C, D, E, F, R> code, DataType type) {
        register(name, functions.udf(code, type));
    }

    public <A, B, C, D, E, F, G, R> void register(String name, UDF7<A, B, C, D, E, F, G, R> code, DataType type) {
        register(name, functions.udf(code, type));
    }

    public <A, B, C, D, E, F, G, H, R> void register(String name, UDF8<A, B, C, D, E, F, G, H, R> code, DataType type) {
        register(name, functions.udf(code, type));
    }

    public <A, B, C, D, E, F, G, H, I, R> void register(
            String name, UDF9<A, B, C, D, E, F, G, H, I, R> code, DataType type) {
        register(name, functions.udf(code, type));
    }

    public <A, B, C, D, E, F, G, H, I, J, R> void register(
            String name, UDF10<A, B, C, D, E, F, G, H, I, J, R> code, DataType type) {
        register(name, functions.udf(code, type));
    }
}
