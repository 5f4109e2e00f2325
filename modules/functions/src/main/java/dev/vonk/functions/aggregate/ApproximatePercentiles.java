package dev.vonk.functions.aggregate;

import dev.vonk.data.Values;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.function.Accumulator;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Buffers values, and sorts them into [RankSamples] when many have come.
final class ApproximatePercentiles implements Summary {
    static final List<AggregateFunction> FUNCTIONS = List.of(new AggregateFunction(
            List.of("percentile_approx", "approx_percentile"),
            "A value whose rank is within 1 / accuracy of a fraction, or of each in an array. The accuracy is 10000 unless given.",
            "SELECT percentile_approx(x, array(0.5, 1)) FROM VALUES (10), (40), (NULL), (20), (30) AS t(x)",
            "[20, 40]",
            ApproximatePercentiles::bind,
            ApproximatePercentiles::accumulator));

    private static final long USUAL_ACCURACY = 10_000;
    private static final int MOST_BUFFERED = 50_000;
    private static final RankSamples NONE = new RankSamples(0);

    private final Fractions fractions;
    private final AsDouble form;
    private final double error;
    private double[] buffer = new double[4];
    private int buffered;
    private RankSamples samples = NONE;

    private ApproximatePercentiles(Fractions fractions, AsDouble form, double error) {
        this.fractions = fractions;
        this.form = form;
        this.error = error;
    }

    private static AggregateCall bind(Binding use) {
        use.expectArguments(2, 3);
        Expression value = AsDouble.bind(use);
        Literal fractions = Fractions.bind(use, 1);
        Literal accuracy = new Literal(SimpleType.LONG, USUAL_ACCURACY);
        if (use.arguments().size() == 3) {
            if (!use.type(2).isIntegral() && use.type(2) != SimpleType.NULL) {
                throw use.wrongType(2, "an integer");
            }
            accuracy = use.required(2, SimpleType.LONG);
            if (accuracy.value() instanceof Long given && (given < 1 || given > Integer.MAX_VALUE)) {
                throw use.mismatch("VALUE_OUT_OF_RANGE", 2, "must be a positive INT, not " + given);
            }
        }
        DataType type = Fractions.of(fractions).resultType(AsDouble.resultType(use));
        return use.call(List.of(value), List.of(fractions, accuracy), type, true, false);
    }

    private static Accumulator accumulator(AggregateCall call) {
        Fractions fractions = Fractions.of(call.parameters().getFirst());
        AsDouble form = new AsDouble(fractions.isArray() ? Values.elementType(call.type()) : call.type());
        double error = 1.0 / (Long) call.parameter(1);
        return new Summaries(call, () -> new ApproximatePercentiles(fractions, form, error));
    }

    @Override
    public void add(FlatVector values, int row) {
        if (buffered == buffer.length) {
            buffer = Arrays.copyOf(buffer, Math.min(MOST_BUFFERED, 2 * buffered));
        }
        buffer[buffered++] = form.read(values, row);
        if (buffered == MOST_BUFFERED) {
            samples = all();
            buffered = 0;
        }
    }

    private RankSamples all() {
        return buffered == 0 ? samples : samples.with(buffer, buffered, error).thinned(error);
    }

    @Override
    public void merge(byte[] state) {
        samples = all().merged(RankSamples.of(state), error);
        buffered = 0;
    }

    @Override
    public byte[] state() {
        return all().toBytes();
    }

    @Override
    public @Nullable Object result() {
        RankSamples all = all();
        if (all.size() == 0 || fractions.values().isEmpty()) {
            return null;
        }
        List<Object> found = fractions.values().stream()
                .map(fraction -> form.boxed(all.percentile(fraction, error)))
                .toList();
        return fractions.isArray() ? found : found.getFirst();
    }

    @Override
    public long bytes() {
        return 8L * buffer.length + samples.bytes();
    }
}
