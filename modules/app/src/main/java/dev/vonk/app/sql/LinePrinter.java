package dev.vonk.app.sql;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.engine.Job;
import dev.vonk.engine.Result;
import dev.vonk.engine.Session;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A format with a line for each row, written as the rows arrive. The query itself turns values into text, so the
/// text is Spark's.
abstract class LinePrinter implements Printer {
    /// What a column is cast to before it reaches [#row].
    abstract DataType textType(DataType type);

    abstract void header(StructType schema, StringBuilder text);

    /// `schema` is that of the user's query, and `values` are of its [#textType]s.
    abstract void row(StructType schema, List<@Nullable Object> values, StringBuilder text);

    @Override
    public final void print(Session session, Relation query, Job job, Output output) throws IOException {
        StructType schema = session.schema(query);
        try (Result result = session.execute(textColumns(query, schema), job)) {
            List<DataType> types = result.schema().types();
            List<@Nullable Object> values = new ArrayList<>();
            header(schema, output.text());
            for (Batch batch; (batch = result.next()) != null; ) {
                for (int row = 0; row < batch.size(); row++) {
                    values.clear();
                    for (int column = 0; column < types.size(); column++) {
                        values.add(Values.get(types.get(column), batch.column(column), row));
                    }
                    row(schema, values, output.text());
                    output.text().append('\n');
                }
                output.flush();
            }
        }
    }

    /// Binary values are not cast, as they need not be text, and are written as Base64.
    static String text(DataType type, Bytes value) {
        return type == SimpleType.BINARY ? Base64.getEncoder().encodeToString(value.array()) : value.toString();
    }

    /// Renames the columns first, as two of them may have one name.
    private Relation textColumns(Relation query, StructType schema) {
        List<String> names = new ArrayList<>();
        List<Expr> items = new ArrayList<>();
        for (DataType type : schema.types()) {
            names.add("c" + names.size());
            items.add(new Expr.Cast(new Expr.Name(List.of(names.getLast()), null, null), textType(type), false, null));
        }
        return new Relation.Project(new Relation.ToDf(query, names, null), items);
    }
}
