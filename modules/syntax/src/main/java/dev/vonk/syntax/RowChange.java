package dev.vonk.syntax;

import dev.vonk.data.error.Origin;
import dev.vonk.data.error.VonkException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// DELETE, UPDATE and MERGE, from SQL or from a builder.
public sealed interface RowChange {
    /// All of one table: by its name or path, through a temporary view, or as a DataFrame. It may have an alias.
    Relation target();

    default Command command() {
        return new Command.OnRows(this, List.of(), null);
    }

    default Command at(List<Relation.Cte> ctes, Origin origin) {
        return new Command.OnRows(this, ctes, origin);
    }

    record Delete(Relation target, @Nullable Expr condition) implements RowChange {}

    record Update(
            Relation target,
            List<Assignment> assignments,
            @Nullable Expr condition) implements RowChange {}

    /// Of the clauses for one kind of [Match], the first whose condition holds acts on a row.
    record Merge(Relation target, Relation source, Expr condition, List<Clause> clauses, boolean evolvesSchema)
            implements RowChange {
        public static final String UNREACHABLE =
                "Of the WHEN clauses of one kind, only the last may go without a condition.";

        /// `df.mergeInto(table, condition)`.
        public static Command into(
                String table, Relation source, Expr condition, List<Clause> clauses, boolean evolvesSchema) {
            if (clauses.isEmpty()) {
                throw new VonkException(
                        VonkException.Kind.RUNTIME,
                        "NO_MERGE_ACTION_SPECIFIED",
                        "A merge needs at least one action, such as whenMatched().updateAll().");
            }
            Relation target = new Relation.Named(SqlParser.multipartName(table), null);
            return new Merge(target, source, condition, clauses, evolvesSchema).command();
        }

        /// A kind of clause of which one comes after another that takes all rows.
        public Optional<Match> unreachable() {
            Set<Match> exhausted = EnumSet.noneOf(Match.class);
            for (Clause clause : clauses) {
                if (exhausted.contains(clause.match())) {
                    return Optional.of(clause.match());
                } else if (clause.condition() == null) {
                    exhausted.add(clause.match());
                }
            }
            return Optional.empty();
        }
    }

    /// @param assignments empty unless the action is UPDATE or INSERT
    record Clause(Match match, @Nullable Expr condition, Action action, List<Assignment> assignments) {}

    /// @param column an [Expr.Name], perhaps with members after it or [Expr.Extract]s around it
    record Assignment(Expr column, Expr value) {}

    enum Match {
        MATCHED,
        NOT_MATCHED_BY_TARGET,
        NOT_MATCHED_BY_SOURCE
    }

    enum Action {
        DELETE,
        UPDATE,
        /// `UPDATE SET *`.
        UPDATE_ALL,
        INSERT,
        /// `INSERT *`.
        INSERT_ALL
    }
}
