package dev.vonk.planner.optimizer.expression;

import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;

/// `struct(a, b).b` is `b`. As in Spark, the other members are then never computed.
final class ExtractFromConstructors implements ExpressionRule {
    @Override
    public Expression rewrite(Expression expression) {
        return expression instanceof Call member
                        && member.function().equals(Call.GET_FIELD)
                        && member.argument(0) instanceof Call struct
                        && struct.function().equals("struct")
                        && member.argument(1) instanceof Literal(var _, Long position)
                        && struct.argument(position.intValue()).type().equals(member.type())
                        && !Expressions.isVolatile(struct)
                ? struct.argument(position.intValue())
                : expression;
    }
}
