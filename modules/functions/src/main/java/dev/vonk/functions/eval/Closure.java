package dev.vonk.functions.eval;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.nested.Lists;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expression.Lambda;
import dev.vonk.plan.expression.Expressions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// A lambda as a higher-order function's kernel runs it: over the elements of all rows at once.
///
/// The kernel's argument for a lambda is a struct of the columns that the body reads from outside, its captures.
public final class Closure {
    /// More elements than this are taken in parts, which bounds what the body needs at once.
    private static final int PART = 1 << 14;

    private final Lambda lambda;
    private final Evaluator body;
    private final boolean captures;

    public Closure(Site site, int position) {
        lambda = (Lambda) site.call().argument(position);
        BitSet captured = Expressions.inputs(lambda);
        captures = !captured.isEmpty();
        Map<Column, Input> parameters = new HashMap<>();
        for (Column parameter : lambda.parameters()) {
            parameters.put(parameter, new Input(parameters.size(), parameter.type(), parameter.nullable()));
        }
        body = Evaluator.of(rebind(lambda.body(), parameters, captured, parameters.size()), site.partition());
    }

    /// The evaluator that gives a kernel the captures of `lambda`.
    static Evaluator capturing(Lambda lambda) {
        int[] positions = Expressions.inputs(lambda).stream().toArray();
        boolean isVolatile = Expressions.isVolatile(lambda);
        return (batch, rows, scratch) -> {
            if (positions.length == 0 && !isVolatile) {
                return new ConstantVector(new StructVector(List.of(), null, 1), rows.count());
            }
            List<Vector> columns = new ArrayList<>(positions.length);
            for (int position : positions) {
                columns.add(batch.column(position).take(rows, scratch));
            }
            return new StructVector(columns, null, rows.count());
        };
    }

    /// Makes the body read a batch of the parameters, then the captures.
    private static Expression rebind(
            Expression node, Map<Column, Input> parameters, BitSet captured, int firstCapture) {
        if (node instanceof Input(int position, DataType type, boolean nullable)) {
            return new Input(firstCapture + captured.get(0, position).cardinality(), type, nullable);
        } else if (node instanceof Column column) {
            return parameters.containsKey(column) ? parameters.get(column) : column;
        } else if (node instanceof Lambda inner) {
            // A rewrite may have put a copy of this very lambda inside it.
            Map<Column, Input> visible = new HashMap<>(parameters);
            inner.parameters().forEach(visible::remove);
            return new Lambda(inner.parameters(), rebind(inner.body(), visible, captured, firstCapture));
        }
        return Expressions.mapChildren(node, child -> rebind(child, parameters, captured, firstCapture));
    }

    public int parameterCount() {
        return lambda.parameters().size();
    }

    /// The result for each element of `packed`, whose parameters are at its position in `parameters`.
    public Vector applyToEach(ListVector packed, List<Vector> parameters, Vector captured, Scratch scratch) {
        int[] rows = captures ? Lists.owners(packed, scratch) : Selection.all(0).rows();
        return apply(parameters, captured, rows, packed.elements().size(), scratch);
    }

    /// `count` results, of which the i-th is for entry `i` of each parameter and entry `rows[i]` of `captured`.
    public Vector apply(List<Vector> parameters, Vector captured, int[] rows, int count, Scratch scratch) {
        if (count == 0) {
            return VectorBuilder.of(lambda.type(), 0).build();
        } else if (count <= PART) {
            return applyAtOnce(parameters, captured, rows, count, scratch);
        }
        VectorBuilder results = VectorBuilder.of(lambda.type(), count);
        for (int from = 0; from < count; from += PART) {
            long mark = scratch.mark();
            Batch part = new Batch(parameters, count).slice(from, Math.min(PART, count - from), scratch);
            int[] partRows = scratch.ints(part.size());
            if (captures) {
                System.arraycopy(rows, from, partRows, 0, part.size());
            }
            results.append(applyAtOnce(part.columns(), captured, partRows, part.size(), scratch));
            scratch.release(mark);
        }
        return results.build();
    }

    private Vector applyAtOnce(List<Vector> parameters, Vector captured, int[] rows, int count, Scratch scratch) {
        List<Vector> columns = new ArrayList<>(parameters);
        if (captures) {
            columns.addAll(((StructVector) captured.take(rows, count, scratch).flatten(scratch)).fields());
        }
        return body.evaluate(new Batch(columns, count), Selection.all(count), scratch);
    }
}
