package dev.vonk.planner.analyzer;

import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/// `LIKE ANY` and `LIKE ALL` over literals, which stay one call for the sake of their column's name.
final class LikeSeveral {
    private static final Set<String> NAMES = Set.of("like-any", "like-all", "not-like-any", "not-like-all");

    private LikeSeveral() {}

    static boolean defines(String name) {
        return NAMES.contains(name);
    }

    static Expression bind(String name, List<Expression> arguments, Mode mode) {
        List<Expression> tests = new ArrayList<>();
        for (Expression pattern : arguments.subList(1, arguments.size())) {
            Expression test = Functions.bind("like", List.of(arguments.getFirst(), pattern), mode);
            tests.add(name.startsWith("not") ? Functions.bind(Call.NOT, List.of(test), mode) : test);
        }
        return tests.size() == 1 ? tests.getFirst() : Functions.bind(name.endsWith("all") ? "and" : "or", tests, mode);
    }
}
