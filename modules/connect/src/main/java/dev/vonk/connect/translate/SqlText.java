package dev.vonk.connect.translate;

import dev.vonk.data.error.VonkException;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import dev.vonk.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.connect.proto.SqlCommand;
import org.apache.spark.connect.proto.SubqueryAlias;
import org.apache.spark.connect.proto.WithRelations;

/// `spark.sql`, as a command and as a relation.
final class SqlText {
    private SqlText() {}

    static Statement parse(org.apache.spark.connect.proto.SQL sql) {
        @SuppressWarnings("deprecation") // Older clients fill the deprecated fields.
        int parameters =
                sql.getArgsCount() + sql.getPosArgsCount() + sql.getNamedArgumentsCount() + sql.getPosArgumentsCount();
        Refusals.refuseIf(parameters > 0, "parameters in SQL");
        return SqlParser.statement(sql.getQuery());
    }

    /// `spark.sql("... {df}", df=df)`: the client names each DataFrame, and sends them beside the text.
    static Statement parse(WithRelations with, Translation translation) {
        if (!(parse(with.getRoot().getSql()) instanceof Relation query)) {
            throw VonkException.unsupported("DataFrames as arguments of a SQL command");
        }
        List<Relation.Cte> definitions = new ArrayList<>();
        for (org.apache.spark.connect.proto.Relation reference : with.getReferencesList()) {
            Refusals.refuseIf(!reference.hasSubqueryAlias(), "subqueries as parameters in SQL");
            SubqueryAlias named = reference.getSubqueryAlias();
            definitions.add(new Relation.Cte(named.getAlias(), translation.relation(named.getInput()), null));
        }
        return new Relation.With(definitions, query);
    }

    static Relation relation(Statement statement, Translation translation) {
        return statement instanceof Relation query ? query : translation.session.run(statement, translation.job);
    }

    /// A query is checked and handed back, to run when an action asks. A command runs now, and its rows are handed
    /// back, so that no action runs it again.
    static org.apache.spark.connect.proto.Relation run(SqlCommand command, Translation translation) {
        org.apache.spark.connect.proto.Relation input = command.hasInput() ? command.getInput() : olderForm(command);
        Statement statement;
        if (input.hasSql()) {
            statement = parse(input.getSql());
        } else if (input.getWithRelations().getRoot().hasSql()) {
            statement = parse(input.getWithRelations(), translation);
        } else {
            throw Refusals.invalid("its SQL command holds no SQL");
        }
        Relation result = translation.session.run(statement, translation.job);
        return statement instanceof Relation ? input : LocalData.toProto((Relation.Local) result);
    }

    @SuppressWarnings("deprecation") // Clients before 4.0 send these fields.
    private static org.apache.spark.connect.proto.Relation olderForm(SqlCommand command) {
        return org.apache.spark.connect.proto.Relation.newBuilder()
                .setSql(org.apache
                        .spark
                        .connect
                        .proto
                        .SQL
                        .newBuilder()
                        .setQuery(command.getSql())
                        .putAllArgs(command.getArgsMap())
                        .addAllPosArgs(command.getPosArgsList())
                        .putAllNamedArguments(command.getNamedArgumentsMap())
                        .addAllPosArguments(command.getPosArgumentsList()))
                .build();
    }
}
