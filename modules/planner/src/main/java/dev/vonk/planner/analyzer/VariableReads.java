package dev.vonk.planner.analyzer;

import dev.vonk.data.type.Names;
import dev.vonk.plan.expression.Expression;
import dev.vonk.syntax.Expr;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A variable is the last thing that a name can mean. It enters the plan as the constant that it is at that moment.
final class VariableReads {
    private static final int LONGEST_NAME = 3;

    private VariableReads() {}

    /// As many parts as possible are the variable's name, and the rest are its members.
    static @Nullable Expression resolve(Expr.Name name, ExpressionResolver resolver) {
        List<String> parts = name.parts();
        Context context = resolver.context();
        for (int length = Math.min(parts.size(), LONGEST_NAME); length > 0 && name.planId() == null; length--) {
            Catalog.Variable variable =
                    context.query().catalog().variable(parts.subList(0, length)).orElse(null);
            if (variable == null) {
                continue;
            }
            List<String> members = parts.subList(length, parts.size());
            Expression value = variable.value();
            for (String member : members) {
                value = context.extract(value, Constants.string(member));
            }
            if (resolver.names() != null) {
                resolver.names()
                        .spellVariable(
                                name,
                                "variablereference("
                                        + variable.name().stream()
                                                .map(Names::quoteIfNeeded)
                                                .collect(Collectors.joining("."))
                                        + "=" + LiteralSql.of(variable.value()) + ")"
                                        + members.stream()
                                                .map(member -> "." + member)
                                                .collect(Collectors.joining()));
            }
            return value;
        }
        return null;
    }
}
