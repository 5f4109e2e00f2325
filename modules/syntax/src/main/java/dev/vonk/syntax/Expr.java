package dev.vonk.syntax;

import dev.vonk.data.UserCode;
import dev.vonk.data.error.Origin;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An expression as the user wrote it, in SQL or through a DataFrame: names are not yet looked up and nothing is
/// typed.
public sealed interface Expr {
    /// `value` is boxed as [dev.vonk.data.Values] describes.
    record Literal(DataType type, @Nullable Object value) implements Expr {}

    /// A literal whose value depends on the session, such as `TIMESTAMP '2024-01-01'`, or that is read as a cast
    /// reads it, such as `DATE '2024-01-01'`.
    record TypedLiteral(
            DataType type, String text, @Nullable Origin origin) implements Expr {}

    /// A column, with any qualifier before it and struct members after it. `planId` ties it to one
    /// [Relation.Tagged].
    record Name(
            List<String> parts,
            @Nullable Long planId,
            @Nullable Origin origin) implements Expr {}

    /// `*` or `t.*`; also the argument of `count(*)`.
    ///
    /// @param except the columns, or members of them, to leave out
    /// @param pattern a regular expression that a column's whole name must match
    record Star(
            List<String> qualifier,
            @Nullable Long planId,
            @Nullable Origin origin,
            List<Name> except,
            @Nullable String pattern)
            implements Expr {
        public Star(List<String> qualifier, @Nullable Long planId, @Nullable Origin origin) {
            this(qualifier, planId, origin, List.of(), null);
        }
    }

    /// An entry of GROUP BY that groups in several ways at once. `keys` has all that the sets are made from, in
    /// the order of the bits of `grouping_id`.
    record GroupingSets(List<Expr> keys, List<List<Expr>> sets) implements Expr {}

    /// A function or an operator, under the lower-case name that Spark Connect clients send for it: `+`, `-`, `*`,
    /// `/`, `%`, `div`, `negative`, `positive`, `=`, `<=>`, `<`, `and`, `or`, `not`, `isnull`, `isnotnull`,
    /// `like`, `ilike`, `rlike`, `concat`, `in` (the value, then the list) and `between` (the value, then both
    /// bounds). In SQL, `a <> b` is `not(a = b)`, and `EXTRACT(YEAR FROM d)` is `extract('YEAR', d)`.
    record Call(
            String name,
            List<Expr> arguments,
            boolean distinct,
            @Nullable Expr filter,
            @Nullable Origin origin) implements Expr {
        public static Call of(String name, Expr... arguments) {
            return new Call(name, List.of(arguments), false, null, null);
        }
    }

    /// `function OVER window`. `ignoresNulls` is the IGNORE NULLS of `lag`, `lead` and `nth_value`.
    record Over(
            Expr function,
            boolean ignoresNulls,
            WindowSpec window,
            @Nullable Origin origin) implements Expr {}

    record UserCall(String name, UserCode code, List<Expr> arguments) implements Expr {}

    /// `TABLE(query) PARTITION BY ... ORDER BY ...`, among the arguments of a Python table function.
    record TableArgument(Relation query, boolean singlePartition, List<Expr> partitionBy, List<SortKey> orderBy)
            implements Expr {}

    record Cast(
            Expr value,
            DataType type,
            boolean isTry,
            @Nullable Origin origin) implements Expr {}

    /// With an `operand`, each branch's condition is a value to compare it with.
    record Case(
            @Nullable Expr operand,
            List<When> branches,
            @Nullable Expr otherwise,
            @Nullable Origin origin) implements Expr {}

    record When(Expr condition, Expr result) {}

    /// With `metadata`, a JSON object, the column gets that in the place of what it had.
    record Alias(Expr value, String name, @Nullable String metadata) implements Expr {
        public Alias(Expr value, String name) {
            this(value, name, null);
        }
    }

    /// `explode(m) AS (k, v)`.
    record MultiAlias(Expr value, List<String> names) implements Expr {}

    /// `name => value`, among the arguments of a function or a table function.
    record NamedArgument(String name, Expr value, @Nullable Origin origin) implements Expr {}

    /// `base[key]` or `base.key`.
    record Extract(Expr base, Expr key, @Nullable Origin origin) implements Expr {}

    record ScalarSubquery(Relation query, @Nullable Origin origin) implements Expr {}

    record Exists(Relation query, @Nullable Origin origin) implements Expr {}

    record InSubquery(
            List<Expr> values, Relation query, @Nullable Origin origin) implements Expr {}

    /// `x -> body`. The body refers to its parameters as [Name]s.
    record Lambda(List<String> parameters, Expr body) implements Expr {}

    record SortKey(Expr value, boolean ascending, boolean nullsFirst) {
        private static final String WITHIN_GROUP = "WITHIN GROUP";

        /// This key as a part of WITHIN GROUP. Such keys follow the arguments of their call, so that whatever
        /// walks the tree meets them.
        public Expr asArgument() {
            return Call.of(
                    WITHIN_GROUP,
                    value,
                    new Literal(SimpleType.BOOLEAN, ascending),
                    new Literal(SimpleType.BOOLEAN, nullsFirst));
        }

        public static @Nullable SortKey ofArgument(Expr argument) {
            return argument instanceof Call call
                            && call.name().equals(WITHIN_GROUP)
                            && call.arguments().get(1) instanceof Literal(var _, Boolean ascending)
                            && call.arguments().get(2) instanceof Literal(var _, Boolean nullsFirst)
                    ? new SortKey(call.arguments().getFirst(), ascending, nullsFirst)
                    : null;
        }
    }
}
