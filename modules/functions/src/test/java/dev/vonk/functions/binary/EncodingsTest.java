package dev.vonk.functions.binary;

import static dev.vonk.functions.Evaluation.call;
import static dev.vonk.functions.Evaluation.check;
import static dev.vonk.functions.Evaluation.input;
import static dev.vonk.functions.Evaluation.strict;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.SimpleType;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class EncodingsTest {
    private static void checkBytes(String function, long seed, Function<byte[], String> oracle) {
        Random random = new Random(seed);
        List<Bytes> values = Stream.generate(() -> new byte[random.nextInt(130)])
                .limit(20)
                .map(bytes -> {
                    random.nextBytes(bytes);
                    return new Bytes(bytes);
                })
                .toList();
        check(
                call(function, input(0, SimpleType.BINARY)),
                List.of(SimpleType.BINARY),
                List.of(values),
                seed,
                strict(row -> Bytes.of(oracle.apply(((Bytes) row.getFirst()).array()))));
    }

    @Property(tries = 100, seed = "1")
    void agreeWithTheJdk(@ForAll long seed) {
        checkBytes("base64", seed, Base64.getMimeEncoder()::encodeToString);
        checkBytes("hex", seed, HexFormat.of().withUpperCase()::formatHex);
        Random random = new Random(seed);
        check(
                call("hex", input(0, SimpleType.LONG)),
                List.of(SimpleType.LONG),
                List.of(random.longs(40)
                        .map(each -> each >>> random.nextInt(Long.SIZE))
                        .boxed()
                        .toList()),
                seed,
                strict(row -> Bytes.of(Long.toHexString((Long) row.getFirst()).toUpperCase(Locale.ROOT))));
    }
}
