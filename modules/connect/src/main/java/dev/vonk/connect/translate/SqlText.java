package dev.vonk.connect.translate;

import dev.vonk.syntax.Command;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.connect.proto.SQL;
import org.apache.spark.connect.proto.SqlCommand;
import org.apache.spark.connect.proto.SubqueryAlias;
import org.apache.spark.connect.proto.WithRelations;

/// `spark.sql`, as a command and as a relation.
final class SqlText {
    private SqlText() {}

    /// A query as it is, or the rows of a command, which runs now.
    ///
    /// @param frames in `spark.sql("... {df}", df=df)` the client names each DataFrame, and sends them beside the
    ///     text
    static Relation relation(SQL sql, List<org.apache.spark.connect.proto.Relation> frames, Translation translation) {
        return relation(sql, frames, translation, true);
    }

    private static Relation relation(
            SQL sql, List<org.apache.spark.connect.proto.Relation> frames, Translation translation, boolean again) {
        Statement statement = parse(sql, translation, again);
        List<Relation.Cte> definitions = new ArrayList<>();
        for (org.apache.spark.connect.proto.Relation frame : frames) {
            Refusals.refuseIf(!frame.hasSubqueryAlias(), "subqueries as parameters in SQL");
            SubqueryAlias named = frame.getSubqueryAlias();
            definitions.add(new Relation.Cte(named.getAlias(), translation.relation(named.getInput()), null));
        }
        Relation result = statement instanceof Relation query ? query : run(statement, definitions, translation);
        return definitions.isEmpty() || result instanceof Relation.Local
                ? result
                : new Relation.With(definitions, result);
    }

    /// A query is checked and handed back, to run when an action asks. A command runs now, and its rows are handed
    /// back, so that no action runs it again.
    static org.apache.spark.connect.proto.Relation run(SqlCommand command, Translation translation) {
        org.apache.spark.connect.proto.Relation input = command.hasInput() ? command.getInput() : olderForm(command);
        WithRelations with = input.getWithRelations();
        if (!input.hasSql() && !with.getRoot().hasSql()) {
            throw Refusals.invalid("its SQL command holds no SQL");
        }
        Relation result = relation(
                input.hasSql() ? input.getSql() : with.getRoot().getSql(),
                with.getReferencesList(),
                translation,
                false);
        if (result instanceof Relation.Local rows) {
            return LocalData.toProto(rows);
        }
        translation.session.run(result, translation.job);
        return input;
    }

    @SuppressWarnings("deprecation") // Older clients fill the deprecated fields.
    private static Statement parse(SQL sql, Translation translation, boolean again) {
        translation.job.state().labelSql(sql.getQuery());
        Map<String, Expr> named = new HashMap<>();
        sql.getArgsMap().forEach((name, value) -> named.put(name, Literals.translate(value)));
        sql.getNamedArgumentsMap().forEach((name, value) -> named.put(name, translation.expressions.one(value)));
        List<Expr> positional = new ArrayList<>(translation.expressions.all(sql.getPosArgumentsList()));
        sql.getPosArgsList().forEach(value -> positional.add(Literals.translate(value)));
        return translation.session.parse(sql.getQuery(), named, positional, again);
    }

    /// While a command runs, its DataFrames are temporary views, whose names the client has made unique.
    private static Relation run(Statement command, List<Relation.Cte> frames, Translation translation) {
        List<String> views = new ArrayList<>();
        try {
            for (Relation.Cte frame : frames) {
                translation.session.run(
                        new Command.CreateTemporaryView(frame.name(), frame.query(), false), translation.job);
                views.add(frame.name());
            }
            return translation.session.run(command, translation.job);
        } finally {
            views.forEach(view -> translation.session.dropView(view, false));
        }
    }

    @SuppressWarnings("deprecation") // Clients before 4.0 send these fields.
    private static org.apache.spark.connect.proto.Relation olderForm(SqlCommand command) {
        return org.apache.spark.connect.proto.Relation.newBuilder()
                .setSql(SQL.newBuilder()
                        .setQuery(command.getSql())
                        .putAllArgs(command.getArgsMap())
                        .addAllPosArgs(command.getPosArgsList())
                        .putAllNamedArguments(command.getNamedArgumentsMap())
                        .addAllPosArguments(command.getPosArgumentsList()))
                .build();
    }
}
