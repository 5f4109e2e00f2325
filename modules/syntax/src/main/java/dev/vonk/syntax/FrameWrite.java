package dev.vonk.syntax;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.data.error.VonkException;
import dev.vonk.syntax.CatalogCommand.Arrangement;
import dev.vonk.syntax.CatalogCommand.CreateTable;
import dev.vonk.syntax.CatalogCommand.Insert;
import dev.vonk.syntax.CatalogCommand.TableClauses;
import dev.vonk.syntax.Command.SaveMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// What a DataFrame's `write` or `writeTo` was told, by Connect or the Java API, and the command that each of their
/// last calls comes to.
public record FrameWrite(Relation rows, @Nullable String format, Map<String, String> options, Arrangement arrangement) {
    /// The last calls of `writeTo`, other than `overwrite`.
    public enum Action {
        CREATE,
        REPLACE,
        CREATE_OR_REPLACE,
        APPEND,
        OVERWRITE_PARTITIONS
    }

    /// What `partitionedBy` and `clusterBy` of `writeTo` ask for.
    public static Arrangement arrangement(List<Expr> partitionedBy, List<String> clusterBy) {
        List<String> partitionBy = new ArrayList<>();
        List<String> bucketBy = new ArrayList<>();
        int buckets = 0;
        for (Expr transform : partitionedBy) {
            if (transform instanceof Expr.Call call
                    && call.name().equalsIgnoreCase("bucket")
                    && call.arguments().size() > 1
                    && call.arguments().getFirst() instanceof Expr.Literal(var _, Long count)
                    && bucketBy.isEmpty()) {
                buckets = Math.clamp(count, 0, Integer.MAX_VALUE);
                call.arguments().stream().skip(1).map(FrameWrite::column).forEach(bucketBy::add);
            } else {
                partitionBy.add(column(transform));
            }
        }
        return new Arrangement(partitionBy, clusterBy, bucketBy, List.of(), buckets);
    }

    /// @param path null if it is among the options
    public Command save(@Nullable String path, SaveMode mode) {
        if (!arrangement.bucketBy().isEmpty()) {
            throw analysis("BUCKETS_NEED_A_TABLE", "Only a table remembers its buckets. Use saveAsTable.");
        } else if (!arrangement.sortBy().isEmpty()) {
            throw analysis("SORT_BY_WITHOUT_BUCKETING", "sortBy sorts buckets, so it needs bucketBy.");
        }
        Map<String, String> rest = new HashMap<>(options);
        String option = removePath(rest);
        if (path != null && option != null) {
            throw pathGivenTwice();
        } else if ("jdbc".equalsIgnoreCase(format)) {
            return new Command.Write(rows, format, "", mode, arrangement.partitionBy(), rest);
        } else if (path == null && option == null) {
            throw VonkException.unsupported(
                    "writing " + (format == null ? "" : "the format " + format + " ") + "with no path");
        }
        return new Command.Write(
                rows,
                format,
                Objects.requireNonNullElse(path, option),
                mode,
                arrangement.partitionBy(),
                arrangement.clusterBy(),
                rest);
    }

    public Command saveAsTable(String table, SaveMode mode) {
        return create(table, mode, Map.of()).command();
    }

    public Command insertInto(String table, SaveMode mode) {
        if (!arrangement.equals(Arrangement.NONE)) {
            throw analysis(
                    "TABLE_LAYOUT_MISMATCH",
                    "insertInto uses the table's own layout, so it takes no partitionBy, bucketBy or clusterBy.");
        }
        return insert(table, mode == SaveMode.OVERWRITE, false, options, null);
    }

    public Command writeTo(String table, Action action, Map<String, String> properties) {
        return switch (action) {
            case CREATE -> create(table, SaveMode.ERROR_IF_EXISTS, properties).command();
            case REPLACE, CREATE_OR_REPLACE ->
                new CatalogCommand.ReplaceTable(
                                create(table, SaveMode.ERROR_IF_EXISTS, properties), action == Action.CREATE_OR_REPLACE)
                        .command();
            case APPEND -> insert(table, false, true, options, null);
            case OVERWRITE_PARTITIONS -> insert(table, true, true, withOverwriteMode("dynamic"), null);
        };
    }

    /// `writeTo(table).overwrite(condition)`.
    public Command overwrite(String table, Expr condition) {
        if (condition instanceof Expr.Literal(var _, Boolean all) && all) {
            return insert(table, true, true, withOverwriteMode("static"), null);
        }
        return insert(table, true, true, options, condition);
    }

    /// Takes out the option `path`, which is another way to give the argument of `load` or `save`.
    public static @Nullable String removePath(Map<String, String> options) {
        return options.keySet().stream()
                .filter("path"::equalsIgnoreCase)
                .findFirst()
                .map(options::remove)
                .orElse(null);
    }

    public static VonkException pathGivenTwice() {
        return analysis("PATH_GIVEN_TWICE", "Give the path as an argument or as the option `path`, not as both.");
    }

    private Map<String, String> withOverwriteMode(String mode) {
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.putAll(options);
        all.put("partitionOverwriteMode", mode);
        return all;
    }

    private CreateTable create(String table, SaveMode mode, Map<String, String> properties) {
        Map<String, String> rest = new HashMap<>(options);
        String path = removePath(rest);
        TableClauses clauses = new TableClauses(format, path, rest, arrangement, null, Map.copyOf(properties));
        return new CreateTable(SqlParser.multipartName(table), mode, List.of(), clauses, rows);
    }

    private Command insert(
            String table, boolean overwrite, boolean byName, Map<String, String> given, @Nullable Expr replaced) {
        return new Insert(
                        SqlParser.multipartName(table),
                        overwrite,
                        List.of(),
                        false,
                        List.of(),
                        byName,
                        Map.copyOf(given),
                        rows,
                        replaced)
                .command();
    }

    private static String column(Expr expression) {
        if (expression instanceof Expr.Name name) {
            return String.join(".", name.parts());
        }
        throw new VonkException(
                VonkException.Kind.UNSUPPORTED,
                "UNSUPPORTED_PARTITION_TRANSFORM",
                "A table can be partitioned by columns, and by one bucket(count, columns).");
    }
}
