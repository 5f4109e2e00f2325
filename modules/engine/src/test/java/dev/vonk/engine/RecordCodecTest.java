package dev.vonk.engine;

import static org.assertj.core.api.Assertions.*;

import dev.vonk.engine.rdd.codec.Copies;
import dev.vonk.engine.rdd.codec.PageReader;
import dev.vonk.engine.rdd.codec.PageWriter;
import dev.vonk.rdd.Optional;
import dev.vonk.rdd.Tuple2;
import dev.vonk.sql.Row;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class RecordCodecTest {
    @SuppressWarnings("serial")
    static class Node implements Serializable {
        final List<Node> children = new ArrayList<>();
        Node parent;
        double[] weights = {1, 2};
        transient int scratch = 5;
    }

    @Provide
    Arbitrary<List<Object>> records() {
        Arbitrary<Object> simple = Arbitraries.<Object>oneOf(
                        Arbitraries.integers(),
                        Arbitraries.longs(),
                        Arbitraries.doubles().withStandardSpecialValues(),
                        Arbitraries.floats(),
                        Arbitraries.shorts(),
                        Arbitraries.bytes(),
                        Arbitraries.chars(),
                        Arbitraries.bigDecimals(),
                        Arbitraries.strings().ofMaxLength(5),
                        Arbitraries.strings().withCharRange('\0', '\u00ff').ofMaxLength(200),
                        Arbitraries.of(
                                "\ud83d", true, Thread.State.NEW, Instant.MAX, LocalDate.MIN, Duration.ofDays(1)))
                .injectNull(0.05);
        return Arbitraries.recursive(
                        () -> simple,
                        inner -> Arbitraries.<Object>oneOf(
                                inner.map(value -> new Tuple2<>(value, 1)),
                                inner.map(Optional::ofNullable),
                                inner.map(value -> Row.of(value, "x")),
                                inner.list().ofMaxSize(3).map(ArrayList::new),
                                inner.list().ofMaxSize(3).map(HashSet::new),
                                inner.map(value -> new HashMap<>(Collections.singletonMap("k", value))),
                                inner.map(value -> new TreeMap<>(Collections.singletonMap("k", value)))),
                        0,
                        3)
                .list()
                .ofMaxSize(10);
    }

    @Property(tries = 200, seed = "1", edgeCases = net.jqwik.api.EdgeCasesMode.NONE)
    void recordsComeBackEqual(@ForAll("records") List<Object> records) {
        List<Object> decoded = new ArrayList<>();
        PageWriter writer = new PageWriter(50, page -> new PageReader<>(page).forEachRemaining(decoded::add));
        records.forEach(writer::add);
        writer.flush();
        assertThat(decoded).isEqualTo(records);
    }

    @Test
    void objectsKeepTheirShape() {
        Object[] arrays = {new int[] {-1}, new long[] {1L << 40}, new float[] {1}, new String[][] {{"a", null}}};
        assertThat(Copies.of(arrays)).isNotSameAs(arrays).isEqualTo(arrays);
        Node root = new Node();
        root.children.add(new Node());
        assertThat(Copies.of(root).children.getFirst().weights).containsExactly(1, 2);
        assertThat(Copies.of(root).scratch).isZero();
        root.children.getFirst().parent = root;
        root.children.getFirst().weights = root.weights;
        Node copy = Copies.of(root);
        assertThat(copy.children.getFirst().parent).isSameAs(copy).isNotSameAs(root);
        assertThat(copy.children.getFirst().weights).isSameAs(copy.weights);
    }
}
