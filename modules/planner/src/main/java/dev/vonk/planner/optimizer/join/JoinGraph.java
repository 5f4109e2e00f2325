package dev.vonk.planner.optimizer.join;

import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.planner.algebra.EqualColumns;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.algebra.Projections;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// A tree of joins taken apart into relations and the conditions between them, from which it can be put together in
/// any order. A set of relations is a `long` with a bit for each.
///
/// The right side of a semi, anti or left join is a *dependent* relation. Such a join treats each left row on its own,
/// so it commutes with the inner joins around it, and may be applied to any set that has the columns that it needs.
final class JoinGraph {
    /// @param join the join that brings this relation in, if it is dependent
    /// @param needs the relations that must be on the left of that join
    record Relation(LogicalPlan plan, @Nullable Join join, long needs) {}

    /// A conjunct that applies as soon as `needs` are joined. If it is an equality, it is a hash key wherever
    /// `firstSide` and `secondSide` are on opposite sides; both are 0 if it can never be one.
    record Condition(Expression conjunct, long needs, long firstSide, long secondSide, boolean canFail) {
        boolean isKey(long left, long right) {
            return firstSide != 0
                    && ((covers(left, firstSide) && covers(right, secondSide))
                            || (covers(right, firstSide) && covers(left, secondSide)));
        }
    }

    /// Columns that must all be equal. Any two of their relations can be joined, whether or not the query says so.
    record KeyClass(List<Column> columns, long relations) {}

    final List<Relation> relations = new ArrayList<>();
    final List<Condition> conditions = new ArrayList<>();
    final List<KeyClass> keyClasses = new ArrayList<>();
    /// Every column that some condition reads.
    final Set<Column> columnsRead = new HashSet<>();

    private final Map<Column, Long> owners = new HashMap<>();
    private final EqualColumns equal = new EqualColumns();
    /// The relations that each conjunct so far connects.
    private final List<Long> links = new ArrayList<>();

    private final UnaryOperator<LogicalPlan> optimizeRelation;
    private long dependents;
    private int joinsTaken;

    JoinGraph(Join root, UnaryOperator<LogicalPlan> optimizeRelation) {
        this.optimizeRelation = optimizeRelation;
        var _ = add(root);
        equal.classes().forEach(this::addKeyClass);
    }

    static boolean canTakeApart(Join join) {
        return switch (join.kind()) {
            case INNER -> isFree(join);
            case SEMI, ANTI -> isFree(join) && Optimization.PUSH_SEMI_JOINS_BELOW_JOINS.applies();
            case LEFT -> isFree(join) && Optimization.REORDER_LEFT_JOINS.applies();
            case RIGHT, FULL, MARK, SINGLE -> false;
        };
    }

    private static boolean isFree(Join join) {
        return !PlanProperties.isVolatile(join) && join.hint().isEmpty();
    }

    static boolean covers(long set, long part) {
        return (part & ~set) == 0;
    }

    long owner(Column column) {
        return owners.getOrDefault(column, 0L);
    }

    /// The relation that `set` consists of, if it is a single dependent one.
    @Nullable
    Relation dependent(long set) {
        return Long.bitCount(set) == 1 && covers(dependents, set)
                ? relations.get(Long.numberOfTrailingZeros(set))
                : null;
    }

    private long add(LogicalPlan plan) {
        if (plan instanceof Project project && project.input() instanceof Join && Projections.onlySelects(project)) {
            return add(project.input());
        }
        if (!(plan instanceof Join join) || !canTakeApart(join) || joinsTaken == Long.SIZE - 2) {
            return addRelation(new Relation(optimizeRelation.apply(plan), null, 0));
        }
        joinsTaken++;
        long left = add(join.left());
        Plans.expressions(join).forEach(expression -> Expressions.collectColumns(expression, columnsRead));
        if (join.kind() != JoinKind.INNER) {
            Expression condition = Expressions.and(Plans.expressions(join));
            long needs = Expressions.canFail(condition) ? withGuards(owners(condition), left) : owners(condition);
            long right = addRelation(new Relation(optimizeRelation.apply(join.right()), join, needs));
            dependents |= right;
            links.add(needs | right);
            return left | right;
        }
        long right = add(join.right());
        List<Expression> conjuncts = Expressions.conjuncts(join.condition());
        conjuncts.forEach(conjunct -> links.add(owners(conjunct)));
        conjuncts.forEach(conjunct -> addCondition(conjunct, left, right));
        return left | right;
    }

    private long addRelation(Relation relation) {
        long bit = 1L << relations.size();
        relations.add(relation);
        relation.plan().output().forEach(column -> owners.put(column, bit));
        return bit;
    }

    private void addCondition(Expression conjunct, long left, long right) {
        long needs = owners(conjunct);
        Predicates.ColumnEquality equality = Predicates.ColumnEquality.of(conjunct);
        if (equality != null && (needs & dependents) == 0) {
            equal.add(equality);
            return;
        }
        boolean canFail = Expressions.canFail(conjunct);
        Predicates.Comparison key = Predicates.joinKey(conjunct, column -> covers(left, owner(column)));
        if (key != null) {
            long first = Expressions.canFail(key.value()) ? withGuards(owners(key.value()), left) : owners(key.value());
            long second =
                    Expressions.canFail(key.other()) ? withGuards(owners(key.other()), right) : owners(key.other());
            conditions.add(new Condition(conjunct, first | second, first, second, canFail));
            return;
        }
        if (canFail) {
            needs = withGuards(needs, left | right);
        }
        conditions.add(new Condition(conjunct, Long.bitCount(needs) < 2 ? left | right : needs, 0, 0, canFail));
    }

    /// `start` and the relations of `within` that are linked to it. As the query was written they had dropped rows
    /// before an expression at this place saw any, so one that can fail must wait for them.
    private long withGuards(long start, long within) {
        long reached = start;
        long before;
        do {
            before = reached;
            for (long link : links) {
                if ((link & reached) != 0 && covers(within, link)) {
                    reached |= link;
                }
            }
        } while (reached != before);
        return reached;
    }

    /// Where a relation has two columns in one class, it is filtered on their equality and one stands for both.
    private void addKeyClass(List<Column> columns) {
        Map<Long, Column> representatives = new LinkedHashMap<>();
        for (Column column : columns) {
            Column first = representatives.putIfAbsent(owner(column), column);
            if (first != null) {
                int index = Long.numberOfTrailingZeros(owner(column));
                LogicalPlan filtered =
                        new Filter(relations.get(index).plan(), Predicates.compare(Call.EQUAL, first, column));
                relations.set(index, new Relation(filtered, null, 0));
            }
        }
        long members = representatives.keySet().stream().reduce(0L, (all, one) -> all | one);
        keyClasses.add(new KeyClass(List.copyOf(representatives.values()), members));
    }

    private long owners(Expression expression) {
        long set = 0;
        for (Column column : Expressions.columns(expression)) {
            set |= owner(column);
        }
        return set;
    }
}
