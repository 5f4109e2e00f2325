package dev.vonk.syntax;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What a [CatalogCommand.Maintain] does to a Delta table.
public sealed interface Upkeep {
    default Command on(List<String> table) {
        return new CatalogCommand.Maintain(table, this).command();
    }

    /// The name of the table in a folder. A bare word would be that of a table in a database called `delta`.
    static List<String> atPath(String path) {
        return List.of("delta", path.matches("\\w+") ? "./" + path : path);
    }

    /// A condition on partition columns, with its text for the history.
    record Partitions(Expr condition, String sql) {
        public static Partitions parse(String sql) {
            return new Partitions(SqlParser.expression(sql), sql);
        }
    }

    /// @param full whether files that were clustered before are clustered again
    record Optimize(List<Partitions> where, List<List<String>> zOrderBy, boolean vOrder, boolean full)
            implements Upkeep {
        /// From the texts that a builder was given.
        public static Optimize parse(List<String> where, List<String> zOrderBy) {
            return new Optimize(
                    where.stream().map(Partitions::parse).toList(),
                    zOrderBy.stream().map(SqlParser::multipartName).toList(),
                    false,
                    false);
        }
    }

    /// `REORG TABLE ... APPLY (PURGE)`.
    record Purge(List<Partitions> where) implements Upkeep {}

    /// @param retainedHours null for the table's own retention
    /// @param lite whether files that the log does not name are left alone
    record Vacuum(@Nullable Double retainedHours, boolean dryRun, boolean lite) implements Upkeep {}

    record Restore(Moment moment) implements Upkeep {}

    /// A version of a table.
    sealed interface Moment {
        record Version(long number) implements Moment {}

        record Time(Expr time) implements Moment {
            public static Time of(String text) {
                return new Time(new Expr.Literal(StringType.STRING, Bytes.of(text)));
            }
        }
    }

    record History(int limit) implements Upkeep {}

    record Detail() implements Upkeep {}

    record Convert(@Nullable StructType partitionedBy, boolean collectsStatistics) implements Upkeep {
        /// What a table is called once it is converted.
        public static List<String> converted(List<String> name) {
            return name.size() == 2
                            && name.getFirst().equalsIgnoreCase("parquet")
                            && !name.getLast().matches("\\w+")
                    ? atPath(name.getLast())
                    : name;
        }
    }

    /// Makes the table a copy of `source`. A shallow one shares its files.
    record Clone(
            List<String> source,
            @Nullable Moment moment,
            boolean shallow,
            DeltaDefinition.Mode mode,
            @Nullable String location,
            Map<String, String> properties)
            implements Upkeep {
        /// As `DeltaTable.clone` asks for one.
        public static Command of(
                List<String> source,
                @Nullable Moment moment,
                String target,
                boolean shallow,
                boolean replace,
                Map<String, String> properties) {
            DeltaDefinition.Mode mode = replace ? DeltaDefinition.Mode.CREATE_OR_REPLACE : DeltaDefinition.Mode.CREATE;
            return new Clone(source, moment, shallow, mode, null, properties).on(target(target));
        }

        /// A name, or a path.
        public static List<String> target(String text) {
            return text.contains("/") && !text.contains("`") ? atPath(text) : SqlParser.multipartName(text);
        }
    }

    record Generate(String mode) implements Upkeep {}

    record UpgradeProtocol(int reader, int writer) implements Upkeep {}

    /// `addFeatureSupport`, which is the table property of that meaning.
    static Command addFeature(List<String> table, String feature) {
        return new CatalogCommand.Alter(
                        table,
                        CatalogCommand.Kind.TABLE,
                        new Alteration.SetProperties(Map.of("delta.feature." + feature, "supported")))
                .command();
    }
}
