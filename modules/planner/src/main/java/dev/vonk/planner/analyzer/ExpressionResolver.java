package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Resolves and types the expressions of one clause.
///
/// @param lookup finds the names of this query block. Most clauses have just the namespace's, but some see the select
///     list too.
/// @param aggregation takes the aggregate calls, each of which becomes a column. Null where there may be none.
/// @param names is told what each expression turned out to be, where a column may have to be named after it
record ExpressionResolver(
        Context context,
        Namespace namespace,
        Clause clause,
        Lookup lookup,
        @Nullable Aggregation aggregation,
        @Nullable ColumnNames names) {
    /// The functions that SQL lets one call with no parentheses, unless a column has the name.
    private static final Set<String> BARE_FUNCTIONS =
            Set.of("current_date", "current_time", "current_timestamp", "current_user", "session_user", "user");

    interface Lookup {
        @Nullable
        Reference find(Expr.Name name);
    }

    /// What the first of `lookups` that can make sense of `name` finds. A name that is ambiguous in one, or that
    /// lacks the members asked for, is an error only if no later one has it either.
    static @Nullable Reference firstFound(Expr.Name name, Context context, Lookup... lookups) {
        VonkException failure = null;
        for (Lookup lookup : lookups) {
            try {
                Reference found = lookup.find(name);
                if (found != null) {
                    var _ = found.read(context);
                    return found;
                }
            } catch (VonkException e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
        return null;
    }

    static ExpressionResolver of(Context context, Namespace namespace, Clause clause) {
        return new ExpressionResolver(context, namespace, clause, namespace::find, null, null);
    }

    /// For a clause that has no columns to read.
    static ExpressionResolver ofConstants(Context context, Clause clause) {
        return of(context, Namespace.of(context), clause);
    }

    ExpressionResolver lookingUp(Lookup other) {
        return new ExpressionResolver(context, namespace, clause, other, aggregation, names);
    }

    ExpressionResolver inAggregate(Clause part) {
        return new ExpressionResolver(context, namespace, part, lookup, null, names);
    }

    /// Windows are computed before the select list, so they read the input and not its aliases.
    ExpressionResolver inWindow() {
        Lookup inputOnly = name -> {
            Reference input = namespace.find(name);
            if (input == null && lookup.find(name) != null) {
                throw VonkException.analysis(
                        "UNSUPPORTED_FEATURE.LATERAL_COLUMN_ALIAS_IN_WINDOW",
                        "A window function cannot use the alias " + Names.quote(name.parts()) + ".");
            }
            return input;
        };
        return new ExpressionResolver(context, namespace, clause, inputOnly, aggregation, names);
    }

    Expression resolve(Expr expr) {
        Expression resolved;
        context.query().descend();
        try {
            resolved = switch (expr) {
                case Expr.Literal(DataType type, Object value) ->
                    new Literal(collation().apply(type), value);
                case Expr.TypedLiteral literal -> TypedLiterals.resolve(literal, context.mode());
                case Expr.Name name -> name(name);
                case Expr.Star _ -> throw Stars.misplaced();
                case Expr.GroupingSets _ -> throw GroupingSets.misplaced();
                case Expr.Alias alias -> resolve(alias.value());
                case Expr.MultiAlias _ -> throw Generation.misplacedAliases();
                case Expr.NamedArgument named -> throw NamedArguments.misplaced(named);
                case Expr.Call call -> collation().apply(FunctionCalls.resolve(call, this), context.mode());
                case Expr.Cast cast
                when cast.isTry() ->
                    Functions.tryCast(resolve(cast.value()), collation().apply(cast.type()), context.mode());
                case Expr.Cast cast ->
                    Functions.writtenCast(resolve(cast.value()), collation().apply(cast.type()), context.mode());
                case Expr.UserCall call -> UserCalls.resolve(call.code(), UserCalls.asCall(call), this);
                case Expr.TableArgument _ -> throw PythonTables.misplacedTable();
                case Expr.Over over -> WindowCalls.resolve(over, this);
                case Expr.Case choice -> choice(choice);
                case Expr.Extract extract -> context.extract(resolve(extract.base()), resolve(extract.key()));
                case Expr.ScalarSubquery subquery -> Subqueries.scalar(subquery, this);
                case Expr.Exists exists -> Subqueries.exists(exists, this);
                case Expr.InSubquery in -> Subqueries.in(in, this);
                case Expr.Lambda _ -> throw Lambdas.misplaced();
            };
        } catch (VonkException e) {
            throw e.at(Syntax.origin(expr));
        } finally {
            context.query().ascend();
        }
        if (names != null) {
            names.note(expr, resolved);
        }
        return resolved;
    }

    List<SortKey> sortKeys(List<Expr.SortKey> keys) {
        return keys.stream()
                .map(key -> new SortKey(resolve(key.value()), key.ascending(), key.nullsFirst()))
                .toList();
    }

    /// Resolves what must be true or false, and fails with `errorCondition` if it has another type.
    Expression condition(Expr expr, String errorCondition) {
        Expression condition = resolve(expr);
        if (condition.type() != SimpleType.BOOLEAN) {
            throw VonkException.analysis(
                            errorCondition,
                            "A condition must be BOOLEAN, and this one is "
                                    + condition.type().sql() + ".")
                    .at(Syntax.origin(expr));
        }
        return condition;
    }

    /// What `name` means in this query block. An aggregate reads the rows that come in, so there the input's
    /// columns come before whatever else the clause sees.
    @Nullable
    Reference findLocally(Expr.Name name, boolean inAggregate) {
        Reference input = inAggregate || clause.isInAggregate() ? namespace.find(name) : null;
        return input != null ? input : lookup.find(name);
    }

    /// Records the text that stands for `expr` in a column's name, where its syntax does not tell.
    void spell(Expr expr, Supplier<String> text) {
        if (names != null) {
            names.spell(expr, text.get());
        }
    }

    private DefaultCollation collation() {
        return context.query().catalog().defaultCollation();
    }

    private Expression name(Expr.Name name) {
        Reference parameter = Lambdas.Parameters.among(lookup, name);
        if (parameter != null) {
            spell(name, () -> ColumnNames.withMembers(Lambdas.PARAMETER, parameter));
            return parameter.read(context);
        }
        Reference local = findLocally(name, false);
        if (local != null) {
            spell(name, () -> ColumnNames.of(name, local, namespace.scopeWithTimeWindows()));
            return local.read(context);
        }
        if (GroupingSets.isIdColumn(name)) {
            spell(name, () -> "grouping_id()");
            return GroupingSets.resolve(Expr.Call.of("grouping_id"), this);
        }
        String function = name.parts().getFirst().toLowerCase(Locale.ROOT);
        if (name.parts().size() == 1 && name.planId() == null && BARE_FUNCTIONS.contains(function)) {
            spell(name, () -> (function.endsWith("user") ? "current_user" : function) + "()");
            return FunctionCalls.resolve(Expr.Call.of(function), this);
        }
        Reference outer = context.outer() == null ? null : context.outer().find(name, clause.isInAggregate());
        if (outer == null) {
            if (VariableReads.resolve(name, this) instanceof Expression variable) {
                return variable;
            }
            throw namespace.unresolved(name);
        }
        spell(name, () -> ColumnNames.ofOuter(outer));
        return outer.read(context);
    }

    private Expression choice(Expr.Case choice) {
        Expression operand = choice.operand() == null ? null : resolve(choice.operand());
        List<Expression> arguments = new ArrayList<>();
        for (Expr.When branch : choice.branches()) {
            Expression test = resolve(branch.condition());
            arguments.add(operand == null ? test : Functions.bind(Call.EQUAL, List.of(operand, test), context.mode()));
            arguments.add(resolve(branch.result()));
        }
        if (choice.otherwise() != null) {
            arguments.add(resolve(choice.otherwise()));
        }
        return Functions.bind("when", arguments, context.mode());
    }
}
