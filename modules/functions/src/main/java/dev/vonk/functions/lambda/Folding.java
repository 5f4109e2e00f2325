package dev.vonk.functions.lambda;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.functions.cast.CastRules;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.eval.Closure;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.nested.Lists;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Lambda;
import java.util.List;

/// `aggregate`. All rows take their first elements together, then those that have a second take that, and so on.
final class Folding implements Kernel {
    private final DataType stateType;
    private final Closure merge;
    private final Closure finish;
    private final DataType type;

    private Folding(Site site) {
        stateType = site.type(1);
        merge = new Closure(site, 2);
        finish = new Closure(site, 3);
        type = site.type();
    }

    @Scalar(
            names = {"aggregate", "reduce"},
            types = {"array, any, any", "array, any, any, any"},
            about =
                    "A state that starts as the second argument, into which a lambda merges each element. A second lambda makes the result from it.",
            example = "aggregate(array(1, 2, 3), 0, (sum, x) -> sum + x, sum -> sum * 10) => 60")
    static Expression bindAggregate(Binding call) {
        if (!Types.haveSameShape(call.type(1), call.type(2))) {
            throw call.unexpectedType(
                    2, "a lambda that gives " + call.type(1).sql() + ", the type of the starting value");
        }
        Column state = Column.fresh("state", stateType(call.type(1)), true);
        Expression finish = call.count() == 4 ? call.argument(3) : new Lambda(List.of(state), state);
        return new Binding(
                        "aggregate", List.of(call.argument(0), call.argument(1), call.argument(2), finish), call.mode())
                .declared(finish.type());
    }

    @Scalar(names = "aggregate", types = "array, any, any, any -> any", nulls = Nulls.HANDLED)
    static Kernel aggregate(Site site) {
        return new Folding(site);
    }

    /// The lambda may put a null wherever the starting value has none.
    static DataType stateType(DataType start) {
        return CastRules.withNullableMembers(start);
    }

    @Override
    public Vector apply(List<Vector> arguments, int count, Scratch scratch) {
        ListVector lists = Lists.of(arguments.getFirst(), scratch);
        Selection present = Selection.notNull(lists.nulls(), count, scratch);
        int[] places = scratch.ints(count);
        Vector states = fold(lists, present, arguments, places, scratch);
        Vector inOrder =
                states.take(Gather.ints(places, present.rows(), present.count(), scratch), present.count(), scratch);
        Vector results = finish.apply(List.of(inOrder), arguments.get(3), present.rows(), present.count(), scratch);
        return Vectors.spread(type, results, present, lists.nulls(), count, scratch);
    }

    /// The final states, in the order in which their arrays ended. Fills in each row's place among them.
    private Vector fold(ListVector lists, Selection present, List<Vector> arguments, int[] places, Scratch scratch) {
        int open = present.count();
        int[] rows = scratch.ints(open);
        System.arraycopy(present.rows(), 0, rows, 0, open);
        int[] sources = scratch.ints(open);
        int[] goingOn = scratch.ints(open);
        int[] ending = scratch.ints(open);
        VectorBuilder ended = VectorBuilder.of(stateType, open);
        Vector states = arguments.get(1).take(present, scratch);
        long mark = scratch.mark();
        for (int index = 0; open > 0; index++) {
            int going = 0;
            for (int i = 0; i < open; i++) {
                int row = rows[i];
                places[row] = ended.size() + i - going;
                ending[i - going] = i;
                goingOn[going] = i;
                rows[going] = row;
                sources[going] = lists.starts()[row] + index;
                going += index < lists.lengths()[row] ? 1 : 0;
            }
            ended.append(states, ending, 0, open - going);
            // The states get memory of their own, so that a long array does not pile up that of all its steps.
            VectorBuilder carried = VectorBuilder.of(stateType, going);
            carried.append(states, goingOn, 0, going);
            scratch.release(mark);
            open = going;
            states = merge.apply(
                    List.of(carried.build(), lists.elements().take(sources, open, scratch)),
                    arguments.get(2),
                    rows,
                    open,
                    scratch);
        }
        return ended.build();
    }
}
