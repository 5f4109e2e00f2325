package dev.vonk.planner.analyzer;

import dev.vonk.data.Setting;
import dev.vonk.plan.expression.Expression;
import dev.vonk.syntax.Expr;
import java.util.Set;

/// The functions that tell where and for whom a query runs.
final class SessionFunctions {
    private static final Set<String> NAMES = Set.of(
            "current_catalog",
            "current_database",
            "current_schema",
            "current_timezone",
            "current_user",
            "session_user",
            "user");

    private SessionFunctions() {}

    static boolean defines(String function) {
        return NAMES.contains(function);
    }

    static Expression bind(Expr.Call call, Query query) {
        FunctionCalls.requireNoArguments(call);
        return Constants.string(
                switch (call.name()) {
                    case "current_catalog" -> Catalog.NAME;
                    case "current_database", "current_schema" -> query.catalog().currentDatabase();
                    case "current_timezone" ->
                        query.settings().lookUp(Setting.TIME_ZONE.key()).orElseThrow();
                    default -> System.getProperty("user.name");
                });
    }
}
