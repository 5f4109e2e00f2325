package dev.vonk.engine.catalog;

import static java.util.Objects.requireNonNull;

import dev.vonk.data.type.DeclaredType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.cast.StoreAssignment;
import dev.vonk.functions.declare.Constants;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.InList;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.Plans;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/// CHAR(n) columns are read padded to their length. So that the padding does not count, what one is compared with is
/// padded too, if that is a constant or another CHAR column.
///
/// @param definitions of the plan's columns that come from a table unchanged
record CharPadding(Map<Column, ColumnDefinition> definitions) {
    private static final Set<String> COMPARISONS = Set.of(
            Call.EQUAL, Call.EQUAL_NULL_SAFE, Call.LESS, Call.LESS_OR_EQUAL, Call.GREATER, Call.GREATER_OR_EQUAL);

    CharPadding {
        definitions = new HashMap<>(definitions);
        definitions
                .values()
                .removeIf(column -> column.type().lengths().stream().noneMatch(DeclaredType.Length::padded));
    }

    LogicalPlan read(Scan scan) {
        if (scan.output().stream().noneMatch(definitions::containsKey)) {
            return scan;
        }
        List<Column> stored = new ArrayList<>();
        List<Assignment> padded = new ArrayList<>();
        for (Column column : scan.output()) {
            ColumnDefinition definition = definitions.get(column);
            stored.add(definition == null ? column : Column.fresh(column.name(), column));
            padded.add(new Assignment(
                    column,
                    definition == null
                            ? column
                            : StoreAssignment.READING.bind(stored.getLast(), definition.type(), column.name())));
        }
        return new Project(new Scan(scan.table(), scan.fields(), stored), padded);
    }

    LogicalPlan compare(LogicalPlan node) {
        return definitions.isEmpty()
                ? node
                : Plans.mapExpressions(node, expression -> Expressions.transformUp(expression, this::compare));
    }

    private Expression compare(Expression expression) {
        if (expression instanceof Call call && COMPARISONS.contains(call.function())) {
            return call.withArguments(toOneLength(call.arguments()));
        } else if (expression instanceof InList in) {
            List<Expression> operands = toOneLength(
                    Stream.concat(Stream.of(in.value()), in.items().stream()).toList());
            return new InList(operands.getFirst(), operands.subList(1, operands.size()));
        }
        return expression;
    }

    private List<Expression> toOneLength(List<Expression> operands) {
        if (operands.stream().noneMatch(this::isChar)
                || !operands.stream().allMatch(operand -> isChar(operand) || Constants.isFoldable(operand))) {
            return operands;
        }
        int longest = operands.stream().mapToInt(this::length).max().orElseThrow();
        return operands.stream()
                .map(operand -> length(operand) < longest ? StoreAssignment.padded(operand, longest) : operand)
                .toList();
    }

    private boolean isChar(Expression operand) {
        return operand instanceof Column column
                && column.type() instanceof StringType
                && definitions.containsKey(column);
    }

    private int length(Expression operand) {
        if (operand instanceof Column column) {
            return requireNonNull(definitions.get(column))
                    .type()
                    .lengths()
                    .getFirst()
                    .characters();
        }
        String text = Objects.toString(Constants.fold(operand).value(), "");
        return text.codePointCount(0, text.length());
    }
}
