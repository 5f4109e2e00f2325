package dev.vonk.plan.expression;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.plan.logical.LogicalPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A resolved expression: typed, immutable, and with every cast explicit. Equal expressions give equal results, unless
/// they are volatile. Only what does not evaluate all its operands for every row has a kind of its own; the rest is
/// [Call].
public sealed interface Expression
        permits Column,
                Call,
                Expression.Input,
                Expression.Literal,
                Expression.And,
                Expression.Or,
                Expression.Case,
                Expression.Coalesce,
                Expression.InList,
                Expression.Lambda,
                Expression.Subquery {
    DataType type();

    boolean nullable();

    /// A column of the batch at hand. Physical plans use this where logical ones use [Column].
    record Input(int position, DataType type, boolean nullable) implements Expression {}

    /// `value` is boxed as [dev.vonk.data.Values] describes.
    record Literal(DataType type, @Nullable Object value) implements Expression {
        public static final Literal TRUE = new Literal(SimpleType.BOOLEAN, true);
        public static final Literal FALSE = new Literal(SimpleType.BOOLEAN, false);

        @Override
        public boolean nullable() {
            return value == null;
        }
    }

    /// A term that can fail sees only the rows for which no earlier term was false.
    record And(List<Expression> terms) implements Expression {
        @Override
        public DataType type() {
            return SimpleType.BOOLEAN;
        }

        @Override
        public boolean nullable() {
            return terms.stream().anyMatch(Expression::nullable);
        }
    }

    /// A term that can fail sees only the rows for which no earlier term was true.
    record Or(List<Expression> terms) implements Expression {
        @Override
        public DataType type() {
            return SimpleType.BOOLEAN;
        }

        @Override
        public boolean nullable() {
            return terms.stream().anyMatch(Expression::nullable);
        }
    }

    /// All results have one type. A missing ELSE is a null literal.
    record Case(List<When> branches, Expression otherwise) implements Expression {
        @Override
        public DataType type() {
            return otherwise.type();
        }

        @Override
        public boolean nullable() {
            return otherwise.nullable()
                    || branches.stream().anyMatch(branch -> branch.result().nullable());
        }
    }

    record When(Expression condition, Expression result) {}

    record Coalesce(List<Expression> values) implements Expression {
        @Override
        public DataType type() {
            return values.getFirst().type();
        }

        @Override
        public boolean nullable() {
            return values.stream().allMatch(Expression::nullable);
        }
    }

    /// `value IN (items)`, all of one type.
    record InList(Expression value, List<Expression> items) implements Expression {
        @Override
        public DataType type() {
            return SimpleType.BOOLEAN;
        }

        @Override
        public boolean nullable() {
            return value.nullable() || items.stream().anyMatch(Expression::nullable);
        }
    }

    /// An argument of a higher-order function. Its parameters stay [Column]s in a physical plan too. It has its
    /// body's type, and is itself never null.
    record Lambda(List<Column> parameters, Expression body) implements Expression {
        @Override
        public DataType type() {
            return body.type();
        }

        @Override
        public boolean nullable() {
            return false;
        }
    }

    /// A query inside an expression. It is correlated if it uses columns that it does not produce. `values` is the
    /// left side of IN, with the types of the query's columns, and is empty for the other kinds. The optimizer
    /// turns every subquery into a join.
    record Subquery(SubqueryKind kind, LogicalPlan query, List<Expression> values) implements Expression {
        @Override
        public DataType type() {
            return kind == SubqueryKind.SCALAR ? query.output().getFirst().type() : SimpleType.BOOLEAN;
        }

        @Override
        public boolean nullable() {
            return switch (kind) {
                case SCALAR -> true;
                case EXISTS -> false;
                case IN ->
                    values.stream().anyMatch(Expression::nullable)
                            || query.output().stream().anyMatch(Column::nullable);
            };
        }
    }

    enum SubqueryKind {
        SCALAR,
        EXISTS,
        IN
    }
}
