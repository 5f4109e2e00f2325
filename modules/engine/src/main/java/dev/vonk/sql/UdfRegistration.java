package dev.vonk.sql;

import dev.vonk.data.type.DataType;
import dev.vonk.engine.Session;
import dev.vonk.sql.function.UDF1;
import dev.vonk.sql.function.UDF2;
import dev.vonk.sql.function.UDF3;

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
}
