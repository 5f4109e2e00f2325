package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.expression.AggregateCall;
import java.util.List;

final class CollectList extends Collector {
    static final List<AggregateFunction> FUNCTIONS = List.of(new AggregateFunction(
            List.of("collect_list", "array_agg"),
            "An array of the values that are not null, in the order of their rows.",
            "SELECT collect_list(x) FROM VALUES (4), (NULL), (1), (4) AS t(x)",
            "[4, 1, 4]",
            use -> use.call(List.of(use.only()), new ArrayType(use.type(0), false), false, true),
            CollectList::new));

    private CollectList(AggregateCall call) {
        super(call);
    }

    @Override
    Vector resultOf(ListVector rows, Scratch scratch) {
        return rows;
    }
}
