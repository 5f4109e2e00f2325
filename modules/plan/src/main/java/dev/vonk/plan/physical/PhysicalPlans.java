package dev.vonk.plan.physical;

import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.physical.PhysicalPlan.Aggregate;
import dev.vonk.plan.physical.PhysicalPlan.Coalesce;
import dev.vonk.plan.physical.PhysicalPlan.Empty;
import dev.vonk.plan.physical.PhysicalPlan.Exchange;
import dev.vonk.plan.physical.PhysicalPlan.Expand;
import dev.vonk.plan.physical.PhysicalPlan.Filter;
import dev.vonk.plan.physical.PhysicalPlan.Generate;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.Limit;
import dev.vonk.plan.physical.PhysicalPlan.Project;
import dev.vonk.plan.physical.PhysicalPlan.Sample;
import dev.vonk.plan.physical.PhysicalPlan.Scan;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import dev.vonk.plan.physical.PhysicalPlan.Sort;
import dev.vonk.plan.physical.PhysicalPlan.Unary;
import dev.vonk.plan.physical.PhysicalPlan.Union;
import dev.vonk.plan.physical.PhysicalPlan.Window;
import dev.vonk.plan.physical.PhysicalPlan.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// Walks and rewrites physical plans.
public final class PhysicalPlans {
    private PhysicalPlans() {}

    /// In the order in which they run: a join's build side comes first, so that its filters can reach the probe
    /// side.
    public static List<PhysicalPlan> inputs(PhysicalPlan plan) {
        return switch (plan) {
            case Scan _, ShuffleRead _, Empty _ -> List.of();
            case Unary unary -> List.of(unary.input());
            case HashJoin join -> List.of(join.build(), join.probe());
            case Union union -> union.inputs();
        };
    }

    public static PhysicalPlan mapInputs(PhysicalPlan plan, UnaryOperator<PhysicalPlan> change) {
        return withInputs(plan, Expressions.mapAll(inputs(plan), change));
    }

    public static PhysicalPlan withInputs(PhysicalPlan plan, List<PhysicalPlan> inputs) {
        return switch (plan) {
            case Scan _, ShuffleRead _, Empty _ -> plan;
            case Union _ -> new Union(inputs);
            case HashJoin join ->
                new HashJoin(
                        join.strategy(),
                        join.kind(),
                        join.buildsLeft(),
                        inputs.getLast(),
                        inputs.getFirst(),
                        join.keys(),
                        join.residual(),
                        join.nullAware(),
                        join.runtimeFilters(),
                        join.outputs(),
                        join.types());
            case Filter filter -> new Filter(inputs.getFirst(), filter.condition());
            case Project project -> new Project(inputs.getFirst(), project.expressions());
            case Aggregate(var _, var step, var keys, var calls, var types) ->
                new Aggregate(inputs.getFirst(), step, keys, calls, types);
            case Expand expand -> new Expand(inputs.getFirst(), expand.projections(), expand.ordered());
            case Sort sort -> new Sort(inputs.getFirst(), sort.keys(), sort.limit(), sort.partial());
            case Window window -> new Window(inputs.getFirst(), window.partitionBy(), window.orderBy(), window.calls());
            case Limit limit -> new Limit(inputs.getFirst(), limit.offset(), limit.count());
            case Generate(var _, var kept, var rows, var numbered, var outer, var types) ->
                new Generate(inputs.getFirst(), kept, rows, numbered, outer, types);
            case PhysicalPlan.WindowGroupLimit limit ->
                new PhysicalPlan.WindowGroupLimit(
                        inputs.getFirst(), limit.partitionBy(), limit.orderBy(), limit.kind(), limit.limit());
            case PhysicalPlan.UserRows(var _, var code, var rows, var key) ->
                new PhysicalPlan.UserRows(inputs.getFirst(), code, rows, key);
            case PhysicalPlan.Python python -> python.with(inputs.getFirst());
            case Sample sample -> new Sample(inputs.getFirst(), sample.step());
            case Coalesce coalesce -> new Coalesce(inputs.getFirst(), coalesce.partitions());
            case Exchange exchange -> new Exchange(inputs.getFirst(), exchange.partitioning(), exchange.ordered());
            case Write write -> new Write(inputs.getFirst(), write.target());
        };
    }

    /// The plan and all below it, each node before its inputs.
    public static List<PhysicalPlan> nodes(PhysicalPlan plan) {
        List<PhysicalPlan> found = new ArrayList<>(List.of(plan));
        for (int i = 0; i < found.size(); i++) {
            found.addAll(inputs(found.get(i)));
        }
        return found;
    }

    /// Whether this one node evaluates something, such as `rand`, that depends on a row's partition and place in
    /// it.
    public static boolean isVolatile(PhysicalPlan plan) {
        Stream<Expression> evaluated = switch (plan) {
            case Scan scan -> scan.filters().stream();
            case Filter filter -> Stream.of(filter.condition());
            case Project project -> project.expressions().stream();
            case Generate generate -> Stream.of(generate.rows());
            case Expand expand -> expand.projections().stream().flatMap(List::stream);
            case Aggregate aggregate -> aggregate.calls().stream().flatMap(PhysicalPlans::operands);
            case HashJoin join -> Stream.ofNullable(join.residual());
            case Exchange(var _, Partitioning.Computed computed, var _) -> Stream.of(computed.reducer());
            default -> Stream.empty();
        };
        // Python code can ask for its partition, and keep what it has seen of it.
        return plan instanceof PhysicalPlan.Python
                || (plan instanceof PhysicalPlan.UserRows rows && !rows.code().rowByRow())
                || evaluated.anyMatch(Expressions::isVolatile);
    }

    private static Stream<Expression> operands(AggregateCall call) {
        return Stream.concat(call.arguments().stream(), Stream.ofNullable(call.filter()));
    }

    /// The scan's position of the column that `node` outputs at `position`. It is -1 unless only projections lie
    /// between, to which it makes no difference which rows they see.
    public static int scannedPosition(PhysicalPlan node, int position) {
        return switch (node) {
            case PhysicalPlan.Scan scan -> scan.outputs().get(position);
            case PhysicalPlan.Project(PhysicalPlan input, List<Expression> columns)
            when columns.get(position) instanceof Expression.Input column
                    && columns.stream().noneMatch(each -> Expressions.isVolatile(each) || Expressions.canFail(each)) ->
                scannedPosition(input, column.position());
            default -> -1;
        };
    }
}
