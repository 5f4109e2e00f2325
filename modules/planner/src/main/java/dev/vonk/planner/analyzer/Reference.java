package dev.vonk.planner.analyzer;

import dev.vonk.plan.expression.Expression;
import java.util.List;

/// What a name was found to mean: a column, and the members to take from it.
record Reference(Attribute attribute, List<String> members) {
    Expression read(Context context) {
        Expression value = attribute.column();
        for (String member : members) {
            value = context.extract(value, Constants.string(member));
        }
        return value;
    }
}
