package dev.vonk.functions.aggregate;

import dev.vonk.data.Bytes;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.kernel.Ordering;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// Joins strings or binary values. The keys of WITHIN GROUP are further arguments, and the parameters are the
/// delimiter and then, for each key, whether it ascends and whether its nulls come first.
final class ListAgg extends Collector {
    static final List<AggregateFunction> FUNCTIONS = List.of(new AggregateFunction(
            List.of("listagg", "string_agg"),
            "The values that are not null, joined by a delimiter, in the order of WITHIN GROUP.",
            "SELECT listagg(x, '+') WITHIN GROUP (ORDER BY x DESC) FROM VALUES ('a'), (NULL), ('c') AS t(x)",
            "c+a",
            ListAgg::bind,
            ListAgg::new));

    private record Key(Ordering ordering, boolean ascending, boolean nullsFirst) {
        int compare(Vector values, int left, int right) {
            boolean reversed = values.isNull(left) || values.isNull(right) ? !nullsFirst : !ascending;
            return reversed
                    ? ordering.compare(values, right, values, left)
                    : ordering.compare(values, left, values, right);
        }
    }

    private final byte[] delimiter;
    private final List<Key> keys = new ArrayList<>();

    private ListAgg(AggregateCall call) {
        super(call);
        delimiter = call.parameters().getFirst().value() instanceof Bytes bytes ? bytes.array() : new byte[0];
        for (int i = 1; i < call.arguments().size(); i++) {
            keys.add(new Key(Ordering.of(call.arguments().get(i).type()), (Boolean) call.parameter(2 * i - 1), (Boolean)
                    call.parameter(2 * i)));
        }
    }

    private static AggregateCall bind(Binding use) {
        use.expectArguments(1, 2);
        Expression value = textOrBinary(use, 0);
        List<Expression> arguments = new ArrayList<>(List.of(value));
        List<Literal> parameters = new ArrayList<>(List.of(new Literal(value.type(), null)));
        if (use.arguments().size() == 2 && use.type(1) != SimpleType.NULL) {
            Literal delimiter = use.constant(1, textOrBinary(use, 1).type());
            if ((delimiter.type() == SimpleType.BINARY) != (value.type() == SimpleType.BINARY)) {
                throw use.mismatch("DATA_DIFF_TYPES", 1, "must have the type of the first");
            }
            parameters.set(0, delimiter);
        }
        for (SortKey key : use.order()) {
            if (use.distinct() && (use.order().size() > 1 || !key.value().equals(value))) {
                throw use.withinGroup(
                        "MISMATCH_WITH_DISTINCT_INPUT",
                        "with DISTINCT can be ordered only by the strings that it joins");
            }
            arguments.add(use.orderable(key.value()));
            parameters.add(new Literal(SimpleType.BOOLEAN, key.ascending()));
            parameters.add(new Literal(SimpleType.BOOLEAN, key.nullsFirst()));
        }
        return use.call(arguments, parameters, value.type(), true, true);
    }

    private static Expression textOrBinary(Binding use, int position) {
        return use.type(position) == SimpleType.BINARY || use.type(position) instanceof StringType
                ? use.arguments().get(position)
                : use.as(position, StringType.STRING);
    }

    @Override
    Vector resultOf(ListVector rows, Scratch scratch) {
        List<Vector> columns =
                rows.elements() instanceof StructVector struct ? struct.fields() : List.of(rows.elements());
        BytesVector texts = (BytesVector) columns.getFirst();
        TextWriter joined = new TextWriter(rows.size(), scratch);
        long[] nulls = null;
        for (int i = 0; i < rows.size(); i++) {
            int[] order = inOrder(columns, rows.starts()[i], rows.lengths()[i]);
            for (int k = 0; k < order.length; k++) {
                joined.append(delimiter, 0, k == 0 ? 0 : delimiter.length)
                        .append(texts.data(), texts.starts()[order[k]], texts.lengths()[order[k]]);
            }
            joined.endRow(i);
            if (order.length == 0) {
                nulls = Groups.withNull(nulls, i, rows.size(), scratch);
            }
        }
        return joined.build(nulls);
    }

    private int[] inOrder(List<Vector> columns, int start, int length) {
        IntStream rows = IntStream.range(start, start + length);
        return keys.isEmpty() || length < 2
                ? rows.toArray()
                : rows.boxed()
                        .sorted((left, right) -> compare(columns, left, right))
                        .mapToInt(row -> row)
                        .toArray();
    }

    private int compare(List<Vector> columns, int left, int right) {
        int order = 0;
        for (int k = 0; order == 0 && k < keys.size(); k++) {
            order = keys.get(k).compare(columns.get(k + 1), left, right);
        }
        return order;
    }
}
