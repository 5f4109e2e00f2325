package dev.vonk.functions.collation;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.Collation;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Subquery;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Which collation wins where strings meet: one from COLLATE, then that of a column, then that of a literal.
///
/// @param type a string, or a struct or map with strings in it, each of which has a contest of its own
public record Precedence(DataType type, Strength strength) {
    enum Strength {
        DEFAULT,
        IMPLICIT,
        EXPLICIT
    }

    /// `values`, with the winning collation on their strings, also inside arrays.
    public static List<Expression> unify(List<Expression> values, Mode mode) {
        DataType winner = winner(values);
        return winner == null
                ? values
                : values.stream()
                        .map(value -> convert(value, adopt(value.type(), winner), mode))
                        .toList();
    }

    /// The type of the strings among `values` once they agree, or null if there are none.
    static @Nullable DataType winner(List<Expression> values) {
        Precedence best = null;
        for (Expression value : values) {
            if (hasStrings(value.type())) {
                Precedence next = new Precedence(element(value.type()), strength(value));
                best = best == null ? next : best.against(next);
            }
        }
        return best == null ? null : best.type;
    }

    /// A literal stays one, and so stays as weak as it was.
    static Expression convert(Expression value, DataType type, Mode mode) {
        return value instanceof Literal literal
                ? new Literal(type, literal.value())
                : Functions.cast(value, type, mode);
    }

    private Precedence against(Precedence other) {
        if (strength != other.strength) {
            return strength.compareTo(other.strength) > 0 ? this : other;
        } else if (type instanceof StringType a && other.type instanceof StringType b && !a.equals(b)) {
            if (strength == Strength.EXPLICIT) {
                throw VonkException.analysis(
                        "COLLATION_MISMATCH.EXPLICIT",
                        "COLLATE asks for both " + a.collation().name() + " and "
                                + b.collation().name() + " here. Keep one of them.");
            }
            return new Precedence(new StringType(Collation.INDETERMINATE), strength);
        } else if (!haveLikeMembers(type, other.type)) {
            return this;
        }
        List<DataType> members = new ArrayList<>();
        for (Field member : Types.members(type)) {
            DataType rival = Types.members(other.type).get(members.size()).type();
            members.add(
                    hasStrings(member.type())
                            ? new Precedence(member.type(), strength).against(new Precedence(rival, strength)).type
                            : rival);
        }
        return new Precedence(Collations.withMembers(type, members), strength);
    }

    private static DataType adopt(DataType type, DataType winner) {
        if (type instanceof ArrayType array) {
            return new ArrayType(adopt(array.element(), element(winner)), array.containsNull());
        } else if (!haveLikeMembers(type, winner)) {
            return type instanceof StringType && winner instanceof StringType ? winner : type;
        }
        List<DataType> members = new ArrayList<>();
        for (Field member : Types.members(type)) {
            members.add(adopt(
                    member.type(), Types.members(winner).get(members.size()).type()));
        }
        return Collations.withMembers(type, members);
    }

    private static Strength strength(Expression value) {
        if (value instanceof Column || value instanceof Input || value instanceof Subquery) {
            return Strength.IMPLICIT;
        } else if (value instanceof Call call && call.function().equals(Collations.COLLATE)) {
            return Strength.EXPLICIT;
        } else if (value instanceof Call call && call.function().equals(Call.CAST)) {
            return hasStrings(call.argument(0).type()) ? Strength.IMPLICIT : Strength.DEFAULT;
        }
        return Expressions.children(value).stream()
                .filter(child -> hasStrings(child.type()))
                .map(Precedence::strength)
                .max(Comparator.naturalOrder())
                .orElse(Strength.DEFAULT);
    }

    private static boolean haveLikeMembers(DataType left, DataType right) {
        return Types.isNested(left)
                && left.getClass() == right.getClass()
                && Types.members(left).size() == Types.members(right).size();
    }

    private static DataType element(DataType type) {
        return type instanceof ArrayType array ? element(array.element()) : type;
    }

    private static boolean hasStrings(DataType type) {
        return type instanceof StringType || Types.members(type).stream().anyMatch(member -> hasStrings(member.type()));
    }
}
