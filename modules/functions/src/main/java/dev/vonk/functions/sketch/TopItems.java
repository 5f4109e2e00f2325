package dev.vonk.functions.sketch;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.aggregate.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The types and the checks of the `approx_top_k` family. A call's parameters are the number of values to track and,
/// for `approx_top_k` itself, k.
final class TopItems {
    /// The number of values to track when the first sketch is to decide it.
    static final long AS_THE_SKETCHES = -1;

    private static final long USUAL_K = 5;
    private static final long USUALLY_TRACKED = 10_000;
    private static final long MOST_TRACKED = 1_000_000;

    private TopItems() {}

    static AggregateCall bind(Binding use) {
        use.expectArguments(1, 3);
        Expression items = items(use);
        long k = positive("k", size(use, 1, USUAL_K));
        long tracked = tracked(size(use, 2, USUALLY_TRACKED));
        requireTracked(k, tracked);
        return use.call(
                List.of(items),
                List.of(Constants.integer(tracked), Constants.integer(k)),
                resultType(items.type()),
                false,
                false);
    }

    static AggregateCall bindAccumulate(Binding use) {
        use.expectArguments(1, 2);
        Expression items = items(use);
        return use.call(
                List.of(items),
                List.of(Constants.integer(tracked(size(use, 1, USUALLY_TRACKED)))),
                sketchType(items.type()),
                false,
                false);
    }

    static AggregateCall bindCombine(Binding use) {
        use.expectArguments(1, 2);
        DataType type = sketchType(itemTypeOf(use.type(0)));
        long tracked = use.arguments().size() == 1 ? AS_THE_SKETCHES : tracked(size(use, 1, 0));
        return use.call(List.of(use.arguments().getFirst()), List.of(Constants.integer(tracked)), type, false, false);
    }

    static DataType resultType(DataType item) {
        return new ArrayType(
                new StructType(List.of(new Field("item", item, true), new Field("count", SimpleType.LONG, false))),
                false);
    }

    private static DataType sketchType(DataType item) {
        return new StructType(List.of(
                new Field("sketch", SimpleType.BINARY, false),
                new Field("maxItemsTracked", SimpleType.INT, false),
                new Field("itemDataType", item, true),
                new Field("itemDataTypeDDL", StringType.STRING, false)));
    }

    static DataType itemTypeOf(DataType sketch) {
        if (sketch instanceof StructType struct
                && struct.fields().size() == 4
                && isItem(struct.types().get(2))
                && Types.haveSameShape(struct, sketchType(struct.types().get(2)))) {
            return struct.types().get(2);
        }
        throw mismatch("A sketch from `approx_top_k_accumulate` is needed here, not " + sketch.sql() + ".");
    }

    private static boolean isItem(DataType type) {
        return type.isNumeric() || type == SimpleType.BOOLEAN || Types.isDateTime(type) || type instanceof StringType;
    }

    private static Expression items(Binding use) {
        if (!isItem(use.type(0))) {
            throw mismatch("`" + use.function() + "` cannot count values of the type "
                    + use.type(0).sql() + ".");
        }
        return use.arguments().getFirst();
    }

    private static @Nullable Object size(Binding use, int position, long usual) {
        if (position >= use.arguments().size()) {
            return usual;
        } else if (!Constants.isFoldable(use.as(position, SimpleType.INT))) {
            throw mismatch("Argument " + (position + 1) + " of `" + use.function() + "` must be a constant.");
        }
        return use.constant(position, SimpleType.INT).value();
    }

    static long positive(String name, @Nullable Object value) {
        if (!(value instanceof Long number)) {
            throw Sketches.failure("APPROX_TOP_K_NULL_ARG", "`" + name + "` must not be NULL.");
        } else if (number <= 0) {
            throw Sketches.failure(
                    "APPROX_TOP_K_NON_POSITIVE_ARG", "`" + name + "` must be positive, not " + number + ".");
        }
        return number;
    }

    static long tracked(@Nullable Object value) {
        long tracked = positive("maxItemsTracked", value);
        if (tracked > MOST_TRACKED) {
            throw Sketches.failure(
                    "APPROX_TOP_K_MAX_ITEMS_TRACKED_EXCEEDS_LIMIT",
                    "At most " + MOST_TRACKED + " values can be tracked, not " + tracked + ".");
        }
        return tracked;
    }

    static void requireTracked(long k, long tracked) {
        if (tracked < k) {
            throw Sketches.failure(
                    "APPROX_TOP_K_MAX_ITEMS_TRACKED_LESS_THAN_K",
                    "The top " + k + " cannot be found by tracking only " + tracked + " values.");
        }
    }

    private static VonkException mismatch(String reason) {
        return VonkException.analysis("DATATYPE_MISMATCH.TYPE_CHECK_FAILURE_WITH_HINT", reason);
    }
}
