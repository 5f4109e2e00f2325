package dev.vonk.engine;

import static dev.vonk.data.type.StringType.STRING;

import dev.vonk.data.Bytes;
import dev.vonk.data.Setting;
import dev.vonk.data.error.Suggestions;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.formats.Formats;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalQuery;
import dev.vonk.plan.table.TableWrite;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Carries out commands.
record Commands(Session session, Job job) {
    private static final Relation NO_ROWS = new Relation.Local(new StructType(List.of()), List.of());

    Relation run(Command command) {
        switch (command) {
            case Command.CreateTemporaryView(String name, Relation query, boolean replace) ->
                session.createView(name, query, replace);
            case Command.CreateQueryView(String name, Relation query, boolean replace) ->
                session.createQueryView(name, query, replace);
            case Command.DropView drop -> dropView(drop);
            case Command.Write write -> write(write);
            case Command.Reset(String key) ->
                (key == null ? session.settings().values().keySet() : Set.of(key)).forEach(session::unset);
            case Command.Set set -> {
                return set(set.key(), set.value());
            }
            case Command.Explain(Relation query, boolean extended) -> {
                return table(List.of(text("plan")), Stream.of(row(session.explain(query, extended))));
            }
            case Command.Describe(Relation query) -> {
                return table(
                        List.of(text("col_name"), text("data_type"), new Field("comment", STRING, true)),
                        session.schema(query).fields().stream()
                                .map(field -> row(field.name(), field.type().simpleName(), null)));
            }
            case Command.ShowTables _ -> {
                return table(
                        List.of(
                                text("namespace"),
                                text("tableName"),
                                new Field("isTemporary", SimpleType.BOOLEAN, false)),
                        session.viewNames().stream().map(name -> row("", name, true)));
            }
        }
        return NO_ROWS;
    }

    private void dropView(Command.DropView drop) {
        if (!session.dropView(drop.name()) && !drop.ifExists()) {
            throw VonkException.analysis(
                            "TABLE_OR_VIEW_NOT_FOUND",
                            "There is no view `" + drop.name() + "`."
                                    + Suggestions.didYouMean(drop.name(), session.viewNames()))
                    .at(drop.origin());
        }
    }

    private Relation set(@Nullable String key, @Nullable String value) {
        if (key != null && value != null) {
            session.set(key, value);
        }
        Stream<String> keys =
                key == null ? session.settings().values().keySet().stream().sorted() : Stream.of(key);
        return table(
                List.of(text("key"), text("value")),
                keys.map(each -> row(each, session.settings().lookUp(each).orElse("<undefined>"))));
    }

    private void write(Command.Write command) {
        LogicalPlan plan = session.analyze(command.input());
        if (command.mode() == Command.SaveMode.IGNORE && Formats.exists(command.path())) {
            return;
        }
        if (command.mode() == Command.SaveMode.ERROR_IF_EXISTS && Formats.exists(command.path())) {
            throw VonkException.analysis(
                    "PATH_ALREADY_EXISTS",
                    command.path()
                            + " exists already. Write with the mode \"overwrite\" or \"append\", or choose another path.");
        }
        PhysicalQuery rows = session.plan(plan);
        TableWrite write = Formats.write(
                Objects.requireNonNullElse(command.format(), session.settings().get(Setting.DEFAULT_FORMAT)),
                command.path(),
                plan.schema(),
                command.partitionBy(),
                command.mode() == Command.SaveMode.OVERWRITE,
                command.options(),
                session.settings());
        try {
            PhysicalQuery query = new PhysicalQuery(new PhysicalPlan.Write(rows.root(), write.target()), rows.tables());
            try (Result result = session.start(query, new StructType(List.of()), job)) {
                var _ = result.next();
            }
            write.commit();
        } catch (RuntimeException | Error failure) {
            write.abort();
            throw failure;
        } finally {
            session.filesChanged();
        }
    }

    private static Field text(String name) {
        return new Field(name, STRING, false);
    }

    private static List<@Nullable Object> row(@Nullable Object... cells) {
        List<@Nullable Object> values = new ArrayList<>();
        for (Object cell : cells) {
            values.add(cell instanceof String text ? Bytes.of(text) : cell);
        }
        return values;
    }

    private static Relation table(List<Field> fields, Stream<List<@Nullable Object>> rows) {
        StructType schema = new StructType(fields);
        BatchBuilder builder = new BatchBuilder(schema.types(), 0);
        rows.forEach(builder::appendRow);
        return new Relation.Local(schema, List.of(builder.build()));
    }
}
