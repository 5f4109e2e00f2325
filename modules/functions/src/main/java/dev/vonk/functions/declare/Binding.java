package dev.vonk.functions.declare;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.functions.Coercion;
import dev.vonk.functions.Functions;
import dev.vonk.functions.collation.CollationRules;
import dev.vonk.functions.collation.Collations;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A call that is being bound: what a binder is given, and the choice among overloads that it ends with.
public record Binding(String name, List<Expression> arguments, Mode mode) {
    /// Runs the function's binder if it has one, and otherwise calls the overload that suits the arguments.
    public Expression bind() {
        for (Expression argument : arguments) {
            if (Collations.isCollated(argument.type())) {
                return CollationRules.bind(this);
            }
        }
        return bindAsDeclared();
    }

    /// As [#bind], with no regard for collations.
    public Expression bindAsDeclared() {
        boolean hasBinder = false;
        for (Overload overload : Registry.overloads(name)) {
            hasBinder |= overload.isBinder();
        }
        if (!hasBinder) {
            return declared();
        }
        Overload binder = choose(true, null);
        return binder.runBinder(with(converted(binder.signature())));
    }

    /// The call of the overload, other than a binder, that needs the fewest casts.
    public Call declared() {
        Overload overload = choose(false, null);
        List<Expression> converted = converted(overload.signature());
        return overload.call(converted, overload.signature().resultType(converted), overload.fails(), mode);
    }

    /// As [#declared()], with a result type that the binder worked out.
    public Call declared(DataType type) {
        return declared(type, choose(false, type).fails());
    }

    /// As [#declared(DataType)], where the binder knows better than the declaration whether the call can fail.
    public Call declared(DataType type, Fails fails) {
        Overload overload = choose(false, type);
        return overload.call(converted(overload.signature()), type, fails, mode);
    }

    /// For a binder that knows better than the declaration whether the result can be null.
    public static Call withNullable(Call call, boolean nullable) {
        return new Call(call.function(), call.arguments(), call.type(), nullable, call.traits(), call.mode());
    }

    public Binding with(List<Expression> replaced) {
        return new Binding(name, replaced, mode);
    }

    public Binding with(Expression... replaced) {
        return with(List.of(replaced));
    }

    /// Binds another function, internal ones included.
    public Expression call(String function, Expression... operands) {
        return new Binding(function, List.of(operands), mode).bind();
    }

    public int count() {
        return arguments.size();
    }

    public Expression argument(int position) {
        return arguments.get(position);
    }

    public DataType type(int position) {
        return argument(position).type();
    }

    /// The boxed value of a `const` argument.
    public @Nullable Object constant(int position) {
        return ((Literal) argument(position)).value();
    }

    /// An implicit cast. Unlike one that the user wrote, it leaves a literal a literal.
    public Expression cast(Expression value, DataType type) {
        Expression cast = Functions.cast(value, type, mode);
        return value instanceof Literal ? Constants.tryFold(cast) : cast;
    }

    /// `values`, cast to the type that they all widen to.
    public List<Expression> unify(List<Expression> values) {
        List<DataType> types = values.stream().map(Expression::type).toList();
        DataType common = Coercion.commonType(types, mode)
                .orElseThrow(() -> mismatch("DATA_DIFF_TYPES", "the values have no type in common"));
        return values.stream().map(value -> cast(value, common)).toList();
    }

    public VonkException mismatch(String subCondition, String reason) {
        String types = arguments.stream().map(argument -> argument.type().sql()).collect(Collectors.joining(", "));
        return VonkException.analysis(
                "DATATYPE_MISMATCH." + subCondition, "Cannot apply `" + name + "` to (" + types + "): " + reason + ".");
    }

    public VonkException unexpectedType(int position, String wanted) {
        return mismatch("UNEXPECTED_INPUT_TYPE", "argument " + (position + 1) + " must be " + wanted);
    }

    public VonkException wrongCount(String wanted) {
        return VonkException.analysis(
                "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
                "The number of arguments of `" + name + "` must be " + wanted + ", not " + count() + ".");
    }

    private Overload choose(boolean binder, @Nullable DataType result) {
        Overload best = null;
        int fewestCasts = Integer.MAX_VALUE;
        List<Signature> candidates = new ArrayList<>();
        for (Overload overload : Registry.overloads(name)) {
            Signature signature = overload.signature();
            if (overload.isBinder() == binder
                    && (result == null || signature.result().accepts(result))) {
                candidates.add(signature);
                int casts = signature.takes(count()) ? casts(signature) : Integer.MAX_VALUE;
                if (casts < fewestCasts) {
                    best = overload;
                    fewestCasts = casts;
                }
            }
        }
        if (best == null) {
            throw noneSuits(candidates);
        }
        return best;
    }

    private int casts(Signature signature) {
        int casts = 0;
        for (int i = 0; i < count(); i++) {
            Signature.Parameter parameter = signature.parameter(i);
            DataType target = parameter.target(type(i), mode);
            if (target == null || (parameter.constant() && !Constants.isFoldable(argument(i)))) {
                return Integer.MAX_VALUE;
            }
            casts += target.equals(type(i)) ? 0 : 1;
        }
        return casts;
    }

    private List<Expression> converted(Signature signature) {
        List<Expression> converted = new ArrayList<>();
        for (int i = 0; i < Math.max(count(), signature.fixed()); i++) {
            Signature.Parameter parameter = signature.parameter(i);
            Expression value = i < count()
                    ? cast(argument(i), Objects.requireNonNull(parameter.target(type(i), mode)))
                    : Objects.requireNonNull(parameter.fallback());
            converted.add(parameter.constant() ? Constants.fold(value) : value);
        }
        return converted;
    }

    private VonkException noneSuits(List<Signature> candidates) {
        Set<String> counts = new TreeSet<>();
        for (Signature signature : candidates) {
            for (int i = 0; signature.takes(count()) && i < count(); i++) {
                Signature.Parameter parameter = signature.parameter(i);
                if (parameter.target(type(i), mode) == null) {
                    return unexpectedType(i, parameter.describe());
                } else if (parameter.constant() && !Constants.isFoldable(argument(i))) {
                    return mismatch("NON_FOLDABLE_INPUT", "argument " + (i + 1) + " must be a constant");
                }
            }
            for (int count = signature.fewest(); count <= signature.fixed(); count++) {
                counts.add(count + (signature.variadic() ? " or more" : ""));
            }
        }
        return wrongCount(String.join(" or ", counts));
    }
}
