package dev.vonk.syntax;

import dev.vonk.data.PythonFunction;
import dev.vonk.data.UserCode;
import dev.vonk.data.error.Origin;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.data.vector.KeptRows;
import dev.vonk.syntax.Expr.SortKey;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The unresolved plan: SQL, Spark Connect and the Java API all build this tree, for the analyzer to resolve.
public sealed interface Relation extends Statement {
    /// A view, a CTE, or files named in place as ``format.`path` ``.
    ///
    /// @param options as for `spark.read`. `VERSION AS OF` is the option `versionAsOf`.
    /// @param time that of `TIMESTAMP AS OF`
    record Named(
            List<String> name,
            Map<String, String> options,
            @Nullable Expr time,
            @Nullable Origin origin) implements Relation {
        public Named(List<String> name, @Nullable Origin origin) {
            this(name, Map.of(), null, origin);
        }
    }

    /// `spark.read`. With no `format`, the session's default one.
    record Read(
            @Nullable String format,
            List<String> paths,
            Map<String, String> options,
            @Nullable StructType schema) implements Relation {}

    record Range(long start, long end, long step, @Nullable Integer partitions) implements Relation {}

    /// Rows from the client. The batches own their memory.
    record Local(StructType schema, List<Batch> batches) implements Relation {
        /// By value, since a client sends the rows again with each plan that is built on them.
        @Override
        public boolean equals(Object other) {
            return other instanceof Local that
                    && schema.equals(that.schema)
                    && Batch.sameRows(schema.types(), batches, that.batches);
        }

        @Override
        public int hashCode() {
            return schema.hashCode();
        }

        /// `rows` hold boxed [dev.vonk.data.Values].
        public static Local of(StructType schema, List<? extends List<? extends @Nullable Object>> rows) {
            BatchBuilder builder = new BatchBuilder(schema.types(), rows.size());
            rows.forEach(builder::appendRow);
            return new Local(schema, rows.isEmpty() ? List.of() : List.of(builder.build()));
        }
    }

    /// The rows of a checkpoint, with a batch for each partition.
    record Held(StructType schema, KeptRows rows) implements Relation {}

    record Verb(Relation input, FrameVerb verb) implements Relation {}

    /// `VALUES`, with the columns `col1`, `col2` and so on.
    record InlineTable(List<List<Expr>> rows, @Nullable Origin origin) implements Relation {}

    /// What a SELECT with no FROM reads.
    record OneRow() implements Relation {}

    record TableFunction(
            String name, List<Expr> arguments, @Nullable Origin origin) implements Relation {}

    record PythonTable(PythonFunction function, List<Expr> arguments) implements Relation {}

    /// `mapInPandas` if there are no `keys`, `applyInPandas` if there are, and their kin.
    record PythonMap(Relation input, @Nullable List<Expr> keys, PythonFunction function) implements Relation {}

    /// A typed operation: `code` makes rows from the partitions of one input, or from the groups of one or two.
    record UserRows(List<UserInput> inputs, UserCode code) implements Relation {}

    /// @param order of the rows within each group
    record UserInput(Relation rows, @Nullable Expr key, List<Expr.SortKey> order) {}

    record PythonCogroup(
            Relation left, List<Expr> leftKeys, Relation right, List<Expr> rightKeys, PythonFunction function)
            implements Relation {}

    /// `input LATERAL VIEW [OUTER] generator qualifier AS names`. With no `names`, the columns have their usual
    /// ones.
    record LateralView(Relation input, Expr.Call generator, boolean outer, String qualifier, List<String> names)
            implements Relation {}

    /// One SQL query block. It stays whole because HAVING and ORDER BY see both the select list and what lies
    /// under it. `groupBy` is null when there is no such clause; ordinals in it and in `orderBy` are integer
    /// literals.
    record Select(
            Relation from,
            @Nullable Expr where,
            @Nullable List<Expr> groupBy,
            @Nullable Expr having,
            boolean distinct,
            List<Expr> items,
            List<SortKey> orderBy)
            implements Relation {}

    /// `df.select`. If an item aggregates, the whole input is one group.
    record Project(Relation input, List<Expr> items) implements Relation {}

    record Filter(Relation input, Expr condition) implements Relation {}

    /// `df.groupBy(keys).agg(aggregates)`: the keys, then the aggregates. For `rollup` and its kin, `keys` is one
    /// [Expr.GroupingSets].
    record Aggregate(Relation input, List<Expr> keys, List<Expr> aggregates) implements Relation {}

    /// A column for each of `values` and each aggregate. With null `keys`, as in SQL, the input's other columns
    /// are the keys.
    record Pivot(Relation input, @Nullable List<Expr> keys, Expr column, List<Expr> values, List<Expr> aggregates)
            implements Relation {}

    /// A row for each of `groups`, with `ids`, the group's label, and its columns under `valueNames`.
    /// Whichever of `ids` and `groups` is null stands for the columns that the other does not use.
    record Unpivot(
            Relation input,
            @Nullable List<Expr> ids,
            @Nullable List<UnpivotGroup> groups,
            String labelName,
            List<String> valueNames,
            boolean keepsNulls)
            implements Relation {}

    /// With no `label`, the columns' names make one.
    record UnpivotGroup(List<Expr> columns, @Nullable String label) {}

    /// Keeps the rows whose random number is from `lower` up to `upper`. If `sorted`, each partition is sorted
    /// first, so that the samples of `randomSplit` share no row.
    record Sample(Relation input, double lower, double upper, boolean withReplacement, long seed, boolean sorted)
            implements Relation {}

    /// `name` is in upper case.
    record Hinted(Relation input, String name, List<Expr> parameters) implements Relation {
        /// Whether the hint says how to spread the rows. No other kind changes a result.
        public boolean partitions() {
            return Set.of("COALESCE", "REPARTITION", "REPARTITION_BY_RANGE", "REBALANCE")
                    .contains(name);
        }
    }

    record Piped(Relation input, PipeStep step) implements Relation {}

    /// As the right side of a [Join], a relation that may use the columns of the left side.
    record Lateral(Relation input) implements Relation {}

    /// At most one of `condition` and `using` is given; a `natural` join has neither.
    record Join(
            Relation left,
            Relation right,
            JoinType type,
            @Nullable Expr condition,
            List<String> using,
            boolean natural) implements Relation {}

    enum JoinType {
        INNER,
        CROSS,
        LEFT,
        RIGHT,
        FULL,
        SEMI,
        ANTI
    }

    /// An integer literal among the keys is an ordinal. Unless `global`, each partition is sorted on its own.
    record Sort(Relation input, List<SortKey> keys, boolean global) implements Relation {}

    record Limit(Relation input, Expr count) implements Relation {}

    record Offset(Relation input, Expr count) implements Relation {}

    record SetOperation(SetOperator operator, Relation left, Relation right, boolean all, ColumnMatching matching)
            implements Relation {}

    enum SetOperator {
        UNION,
        INTERSECT,
        EXCEPT
    }

    enum ColumnMatching {
        BY_POSITION,
        BY_NAME,
        BY_NAME_ALLOWING_MISSING
    }

    /// `df.dropDuplicates(columns)`; with no columns, `df.distinct()`.
    record Deduplicate(Relation input, List<String> columns) implements Relation {}

    /// Gives the input a qualifier.
    record Aliased(Relation input, String alias) implements Relation {}

    /// Names all columns anew, by position: `df.toDF(names)` or `AS t(names)`.
    record ToDf(
            Relation input, List<String> names, @Nullable Origin origin) implements Relation {}

    /// Replaces the columns of these names, and appends the rest.
    record WithColumns(Relation input, List<Expr.Alias> columns) implements Relation {}

    /// Applied one after another. A name that is not there is passed over.
    record RenameColumns(Relation input, List<Rename> renames) implements Relation {}

    record Rename(String from, String to) {}

    record Drop(Relation input, List<String> names, List<Expr> columns) implements Relation {}

    /// `df.repartition`: by the hash of `keys`, or evenly if there are none.
    record Repartition(Relation input, @Nullable Integer partitions, List<Expr> keys) implements Relation {}

    record Coalesce(Relation input, int partitions) implements Relation {}

    record With(List<Cte> definitions, Relation body) implements Relation {}

    /// @param recursive whether `query` may read the CTE itself
    /// @param levelLimit what MAX RECURSION LEVEL gave
    record Cte(
            String name,
            Relation query,
            @Nullable Origin origin,
            boolean recursive,
            @Nullable Integer levelLimit) {
        public Cte(String name, Relation query, @Nullable Origin origin) {
            this(name, query, origin, false, null);
        }
    }

    /// A query that reads temporary views as they were when it was made.
    record Pinned(Relation input, Views views) implements Relation {
        /// Only the analyzer can look inside.
        public interface Views {}
    }

    /// A DataFrame, with the id by which its columns (`df.x`) refer to it. In one session, one id means one plan.
    record Tagged(Relation input, long planId) implements Relation {}
}
