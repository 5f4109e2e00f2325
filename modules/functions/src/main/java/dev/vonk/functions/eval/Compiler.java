package dev.vonk.functions.eval;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.logic.Once;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.And;
import dev.vonk.plan.expression.Expression.Case;
import dev.vonk.plan.expression.Expression.Coalesce;
import dev.vonk.plan.expression.Expression.InList;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expression.Lambda;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Or;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.optimization.Optimization;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/// Turns an expression into a tree of evaluators. This runs for each task, so it only builds the tree: kernels, their
/// state and their loops are found when the first row arrives.
final class Compiler {
    private static final int NO_COLUMN = -1;
    /// Stands for an expression that reads several columns, can fail or is volatile.
    private static final int NOT_BY_DICTIONARY = -2;

    private final int partition;
    private final boolean usesDictionaries;
    private final Map<Expression, SharingProjection.Shared> shared;
    private final IdentityHashMap<Expression, Integer> soleColumns = new IdentityHashMap<>();

    Compiler(int partition, boolean usesDictionaries, Map<Expression, SharingProjection.Shared> shared) {
        this.partition = partition;
        this.usesDictionaries = usesDictionaries;
        this.shared = shared;
    }

    Evaluator compile(Expression expression) {
        return compile(expression, usesDictionaries);
    }

    private Evaluator compile(Expression expression, boolean byDictionary) {
        if (expression instanceof Input input) {
            return new ColumnReader(input.position());
        } else if (expression instanceof Lambda lambda) {
            return Closure.capturing(lambda);
        } else if (expression instanceof Literal literal) {
            return new Constant(
                    ConstantVector.of(literal.type(), literal.value(), 1).value());
        }
        SharingProjection.Shared common = shared.isEmpty() ? null : shared.get(expression);
        if (common != null && common.isDefined()) {
            return common;
        }
        int column = byDictionary ? soleColumn(expression) : NOT_BY_DICTIONARY;
        Evaluator byRow = RangeTest.around(operator(expression, byDictionary && column < 0), expression);
        Evaluator evaluator = column < 0 ? byRow : new DictionaryEvaluator(expression, column, byRow);
        return common == null ? evaluator : common.define(evaluator);
    }

    private Evaluator operator(Expression expression, boolean byDictionary) {
        if (expression instanceof Call let && let.function().equals(Call.LET)) {
            List<Expression> values = let.arguments().subList(0, let.arguments().size() - 1);
            return LetEvaluator.of(
                    compileAll(values, byDictionary), (Lambda) let.arguments().getLast(), partition);
        } else if (expression instanceof Call call) {
            return new CallEvaluator(new Site(call, partition), compileAll(call.arguments(), byDictionary));
        }
        return switch (expression) {
            case And(List<Expression> terms) -> junction(true, terms, byDictionary);
            case Or(List<Expression> terms) -> junction(false, terms, byDictionary);
            case Case choice ->
                new Conditionals.CaseEvaluator(choice.type(), compileAll(Expressions.children(choice), byDictionary));
            case Coalesce coalesce ->
                new Conditionals.CoalesceEvaluator(coalesce.type(), compileAll(coalesce.values(), byDictionary));
            case InList in -> inList(in, byDictionary);
            default -> throw new IllegalStateException("A physical plan cannot hold " + expression);
        };
    }

    private List<Evaluator> compileAll(List<Expression> expressions, boolean byDictionary) {
        List<Evaluator> evaluators = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            evaluators.add(compile(expression, byDictionary));
        }
        return evaluators;
    }

    /// Terms on the same column join the first of them, to make one lookup together. They cannot fail, so they may
    /// move.
    private Evaluator junction(boolean isAnd, List<Expression> terms, boolean byDictionary) {
        List<List<Expression>> groups = new ArrayList<>();
        Map<Integer, List<Expression>> byColumn = new HashMap<>();
        for (Expression term : terms) {
            int column = byDictionary ? soleColumn(term) : NOT_BY_DICTIONARY;
            List<Expression> group = byColumn.get(column);
            if (group == null || column < 0) {
                group = new ArrayList<>();
                groups.add(group);
                byColumn.put(column, group);
            }
            group.add(term);
        }
        List<Evaluator> evaluators = new ArrayList<>();
        for (List<Expression> group : groups) {
            evaluators.add(compile(
                    group.size() == 1 ? group.getFirst() : isAnd ? new And(group) : new Or(group), byDictionary));
        }
        boolean harmless = terms.stream().noneMatch(term -> Expressions.canFail(term) || Expressions.isVolatile(term));
        return new Junction(isAnd, evaluators, harmless);
    }

    private Evaluator inList(InList in, boolean byDictionary) {
        if (ConstantSet.suits(in) && Optimization.HASH_CONSTANT_LISTS.applies()) {
            return new ConstantSet(in, compile(in.value(), byDictionary));
        } else if (Expressions.isVolatile(in.value())) {
            return compile(Once.bind(new Binding("in", Expressions.children(in), Mode.NEUTRAL)), byDictionary);
        }
        List<Expression> comparisons = new ArrayList<>();
        for (Expression item : in.items()) {
            comparisons.add(new Binding(Call.EQUAL, List.of(in.value(), item), Mode.NEUTRAL).declared());
        }
        return junction(false, comparisons, byDictionary);
    }

    /// The position of the one column over whose dictionary the expression may run, or a negative number.
    private int soleColumn(Expression expression) {
        if (expression instanceof Input input) {
            return input.position();
        } else if (expression instanceof Column
                || (expression instanceof Call call
                        && (call.traits().canFail() || call.traits().isVolatile()))) {
            return NOT_BY_DICTIONARY;
        }
        Integer known = soleColumns.get(expression);
        if (known != null) {
            return known;
        }
        int column = NO_COLUMN;
        for (Expression child : Expressions.children(expression)) {
            int read = soleColumn(child);
            if (read != NO_COLUMN) {
                column = column == NO_COLUMN || column == read ? read : NOT_BY_DICTIONARY;
            }
        }
        soleColumns.put(expression, column);
        return column;
    }

    private record ColumnReader(int position) implements Evaluator {
        @Override
        public Vector evaluate(Batch batch, Selection rows, Scratch scratch) {
            return batch.column(position).take(rows, scratch);
        }
    }

    record Constant(FlatVector value) implements Evaluator {
        @Override
        public Vector evaluate(Batch batch, Selection rows, Scratch scratch) {
            return new ConstantVector(value, rows.count());
        }
    }
}
