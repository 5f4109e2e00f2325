package dev.vonk.planner.analyzer;

import dev.vonk.data.error.Origin;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.functions.nested.Generators;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Questions about the unresolved tree.
final class Syntax {
    private Syntax() {}

    static @Nullable Origin origin(Expr expr) {
        return switch (expr) {
            case Expr.Literal _, Expr.GroupingSets _ -> null;
            case Expr.TypedLiteral literal -> literal.origin();
            case Expr.Name name -> name.origin();
            case Expr.Star star -> star.origin();
            case Expr.Call call -> call.origin();
            case Expr.Over over -> over.origin();
            case Expr.UserCall _, Expr.TableArgument _ -> null;
            case Expr.Cast cast -> cast.origin();
            case Expr.Case choice -> choice.origin();
            case Expr.Alias alias -> origin(alias.value());
            case Expr.MultiAlias alias -> origin(alias.value());
            case Expr.NamedArgument named -> named.origin();
            case Expr.Extract extract -> extract.origin();
            case Expr.ScalarSubquery subquery -> subquery.origin();
            case Expr.Exists exists -> exists.origin();
            case Expr.InSubquery in -> in.origin();
            case Expr.Lambda lambda -> origin(lambda.body());
        };
    }

    /// Whether `expr` calls an aggregate function outside its subqueries.
    static boolean aggregates(Expr expr) {
        return (expr instanceof Expr.Call call && (Aggregates.exists(call.name()) || GroupingSets.defines(call.name())))
                || (expr instanceof Expr.UserCall user && UserCalls.isAggregate(user.code()))
                || operands(expr).stream().anyMatch(Syntax::aggregates);
    }

    /// Whether `expr` needs just one row: outside its subqueries it has no aggregate, window or generator.
    static boolean isPlain(Expr expr) {
        return !(expr instanceof Expr.Over)
                && !(expr instanceof Expr.Call call
                        && (Aggregates.exists(call.name()) || Generators.exists(call.name())))
                && !(expr instanceof Expr.UserCall user && UserCalls.isAggregate(user.code()))
                && operands(expr).stream().allMatch(Syntax::isPlain);
    }

    /// The names in `expr`, outside its subqueries.
    static List<Expr.Name> names(Expr expr) {
        return expr instanceof Expr.Name name
                ? List.of(name)
                : operands(expr).stream().flatMap(each -> names(each).stream()).toList();
    }

    /// The position, counted from 1, that `expr` stands for in GROUP BY or ORDER BY.
    static @Nullable Long ordinal(Expr expr) {
        return expr instanceof Expr.Literal(DataType type, Long position) && type == SimpleType.INT ? position : null;
    }

    /// Whether `expr` is the ALL of GROUP BY ALL or ORDER BY ALL, which it is only if no column has that name.
    static boolean isAll(Expr expr, Scope scope, Identifiers identifiers) {
        return expr instanceof Expr.Name name
                && name.parts().size() == 1
                && name.parts().getFirst().equalsIgnoreCase("all")
                && scope.find(name.parts(), identifiers) == null;
    }

    /// The `groupBy(...).agg(...)` that `relation` is, if it is one.
    static Relation.@Nullable Aggregate asAggregate(Relation relation) {
        return switch (relation) {
            case Relation.Aggregate aggregate -> aggregate;
            case Relation.Tagged tagged -> asAggregate(tagged.input());
            default -> null;
        };
    }

    /// Whether `test` holds for `expr` or a part of it, outside its subqueries.
    static boolean contains(Expr expr, Predicate<Expr> test) {
        return test.test(expr) || operands(expr).stream().anyMatch(each -> contains(each, test));
    }

    private static List<Expr> operands(Expr expr) {
        return switch (expr) {
            case Expr.Literal _, Expr.TypedLiteral _, Expr.Name _, Expr.Star _, Expr.ScalarSubquery _, Expr.Exists _ ->
                List.of();
            case Expr.Call call -> call.arguments();
            case Expr.GroupingSets sets -> sets.keys();
            case Expr.Over over -> operands(over.function());
            case Expr.UserCall call -> call.arguments();
            case Expr.TableArgument _ -> List.of();
            case Expr.Cast cast -> List.of(cast.value());
            case Expr.Alias alias -> List.of(alias.value());
            case Expr.MultiAlias alias -> List.of(alias.value());
            case Expr.NamedArgument named -> List.of(named.value());
            case Expr.Extract extract -> List.of(extract.base(), extract.key());
            case Expr.InSubquery in -> in.values();
            case Expr.Lambda lambda -> List.of(lambda.body());
            case Expr.Case choice ->
                Stream.concat(
                                Stream.concat(
                                        Stream.ofNullable(choice.operand()), Stream.ofNullable(choice.otherwise())),
                                choice.branches().stream().flatMap(each -> Stream.of(each.condition(), each.result())))
                        .toList();
        };
    }
}
