package dev.vonk.engine.catalog;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.Values;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.engine.Engine;
import dev.vonk.engine.Job;
import dev.vonk.engine.Result;
import dev.vonk.engine.Session;
import dev.vonk.syntax.CatalogCommand.Arrangement;
import dev.vonk.syntax.CatalogCommand.CreateTable;
import dev.vonk.syntax.CatalogCommand.TableClauses;
import dev.vonk.syntax.Command.SaveMode;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/// A session on the warehouse in one folder.
final class Warehouse implements AutoCloseable {
    final Engine engine;
    final Session session;

    Warehouse(Path folder) {
        engine = new Engine(Settings.DEFAULTS
                .with(Setting.WAREHOUSE.key(), folder.toString())
                .with(Setting.DEFAULT_FORMAT.key(), "parquet"));
        session = engine.newSession();
    }

    void run(String... statements) {
        for (String sql : statements) {
            session.run(SqlParser.statement(sql), new Job());
        }
    }

    /// `saveAsTable`, in the mode "overwrite".
    void replace(String table, String query) {
        TableClauses clauses = new TableClauses(null, null, Map.of(), Arrangement.NONE, null, Map.of());
        session.run(
                new CreateTable(List.of(table), SaveMode.OVERWRITE, List.of(), clauses, (Relation)
                                SqlParser.statement(query))
                        .command(),
                new Job());
    }

    /// Each row's values, with spaces between them.
    List<String> rows(String sql) {
        List<String> rows = new ArrayList<>();
        try (Result result = session.execute(session.run(SqlParser.statement(sql), new Job()), new Job())) {
            List<DataType> types = result.schema().types();
            for (Batch batch = result.next(); batch != null; batch = result.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    StringJoiner values = new StringJoiner(" ");
                    for (int column = 0; column < types.size(); column++) {
                        values.add(String.valueOf(Values.get(types.get(column), batch.column(column), row)));
                    }
                    rows.add(values.toString().strip());
                }
            }
        }
        return rows;
    }

    @Override
    public void close() {
        engine.close();
    }
}
