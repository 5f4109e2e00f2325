package dev.vonk.engine;

import static org.assertj.core.api.Assertions.*;

import dev.vonk.engine.rdd.closure.Parcel;
import dev.vonk.rdd.JavaDoubleRDD;
import dev.vonk.rdd.JavaPairRDD;
import dev.vonk.rdd.JavaRDD;
import dev.vonk.rdd.JavaSparkContext;
import dev.vonk.rdd.RDDBarrier;
import dev.vonk.rdd.Tuple2;
import dev.vonk.sql.function.Function;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"UnusedVariable", "serial", "UnnecessaryAnonymousClass", "UnnecessaryLambda"})
class ClosureTest {
    static class Base {
        long offset = 100;

        long shifted(long n) {
            return n;
        }
    }

    /// Not serialisable itself.
    static class Report extends Base {
        private final Thread worker = new Thread();
        private final Connection settings = new Connection();
        private final int factor;
        private int calls;

        Report(int factor) {
            this.factor = factor;
        }

        @Override
        long shifted(long n) {
            return n + offset;
        }

        private static int factorOf(double unused, Report report) {
            return report.factor;
        }

        List<Function<Integer, Object>> cleanable() {
            return List.of(
                    n -> 100 + n * factor,
                    n -> (int) shifted(n > 0 ? (long) n * factor : -1L << n),
                    n -> 100 + n * factorOf(n / 2.0, this),
                    n -> 100 + IntStream.range(0, n).map(_ -> factor).sum(),
                    n -> 105 + ++calls,
                    this::answer,
                    new Function<>() {
                        @Override
                        public Object call(Integer n) {
                            return answer(n);
                        }
                    },
                    new Part().function());
        }

        Object answer(int n) {
            return (int) offset + n * factor;
        }

        class Part {
            private final Thread other = new Thread();

            Function<Integer, Object> function() {
                return n -> answer(n);
            }
        }

        Function<Integer, Object> reachingASocket() {
            return _ -> settings.toString();
        }

        Function<Integer, Object> escaping() {
            return _ -> List.of(this).size();
        }
    }

    static class Connection implements Serializable {
        private final List<Object> handles = new ArrayList<>(List.of("name", new Object()));
    }

    static class Counter implements Serializable {
        private final byte[] ballast = new byte[100_000];
        private int count;

        List<Function<Integer, Integer>> pair() {
            return List.of(n -> count += n, _ -> count);
        }
    }

    @Test
    void theEnclosingObjectCarriesOnlyWhatIsReached() throws Exception {
        for (Function<Integer, Object> function : new Report(3).cleanable()) {
            assertThat(Parcel.of(function).open().call(2)).isEqualTo(106);
        }
    }

    @Test
    void functionsStillShareTheirEnclosingObject() throws Exception {
        Counter counter = new Counter();
        Parcel<List<Function<Integer, Integer>>> parcel = Parcel.of(counter.pair());
        assertThat(parcel.bytes()).hasSizeLessThan(2000);
        List<Function<Integer, Integer>> copies = parcel.open();
        copies.get(0).call(5);
        assertThat(copies.get(1).call(0)).isEqualTo(5);

        var both = Parcel.of(new Tuple2<>(counter.pair(), counter)).open();
        both._1.getFirst().call(7);
        assertThat(both._2.count).isEqualTo(7);
        assertThat(both._2.ballast).hasSize(100_000);
    }

    @Test
    void theErrorNamesThePath() {
        try (JavaSparkContext sc = new JavaSparkContext("local", "paths")) {
            JavaRDD<Integer> numbers = sc.parallelize(List.of(1));
            assertThatThrownBy(() -> numbers.map(new Report(1).reachingASocket()))
                    .hasMessageContaining("a captured value (dev.vonk.engine.ClosureTest$Report)"
                            + " -> field settings (dev.vonk.engine.ClosureTest$Connection)"
                            + " -> field handles (java.util.ArrayList) -> an element (java.lang.Object)");
            assertThatThrownBy(() -> numbers.map(new Report(1).escaping()))
                    .hasMessageContaining("ClosureTest$Report is not Serializable");
            assertThatThrownBy(() ->
                            numbers.map(_ -> new Connection()).repartition(2).count())
                    .hasMessageContaining("the record (dev.vonk.engine.ClosureTest$Connection) -> field handles");
        }
    }

    @Test
    void noOverloadsDifferOnlyInTheShapeOfALambda() {
        for (Class<?> type : List.of(JavaRDD.class, JavaPairRDD.class, JavaDoubleRDD.class, RDDBarrier.class)) {
            assertThat(Stream.of(type.getMethods())
                            .filter(method -> !method.isBridge())
                            .map(method -> method.getName()
                                    + Stream.of(method.getParameterTypes())
                                            .map(parameter -> parameter.isInterface() ? "lambda" : parameter.getName())
                                            .toList()))
                    .doesNotHaveDuplicates();
        }
    }
}
