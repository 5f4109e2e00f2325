package dev.vonk.functions.row;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.memory.Scratch;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TextTest {
    private static final byte[] BYTES = {'a', 'a', 'a', 'b', 0, (byte) 0xC3, (byte) 0xA9, (byte) 0xE4, (byte) 0xF0};

    private final Random random = new Random(1);

    private Text window(int longest) {
        byte[] data = new byte[random.nextInt(longest)];
        int kinds = random.nextInt(3, BYTES.length + 1);
        for (int i = 0; i < data.length; i++) {
            data[i] = BYTES[random.nextInt(random.nextBoolean() ? 3 : kinds)];
        }
        int from = random.nextInt(data.length / 4 + 1);
        return new Text(data).narrow(from, random.nextInt(from, data.length + 1));
    }

    @Test
    void countsCharactersAsSteppingDoesInAnyBytes() {
        for (int round = 0; round < 20_000; round++) {
            Text text = window(70);
            List<Integer> starts = new ArrayList<>();
            for (int at = 0; at < text.length(); at = text.next(at)) {
                starts.add(at);
            }
            assertThat(text.characters()).isEqualTo(starts.size());
            starts.add(text.length());
            int from = random.nextInt(starts.size());
            int count = random.nextInt(-1, 40);
            assertThat(text.charactersBefore(starts.get(from))).isEqualTo(from);
            assertThat(text.skip(starts.get(from), count))
                    .isEqualTo(starts.get(Math.clamp((long) from + count, from, starts.size() - 1)));
        }
    }

    @Test
    void searchesAsAStringDoes() {
        for (int round = 0; round < 20_000; round++) {
            Text text = window(70);
            Text needle = window(random.nextBoolean() ? 4 : 24);
            int from = random.nextInt(text.length() + 1);
            assertThat(text.indexOf(needle, from))
                    .isEqualTo(new String(text.toArray(), ISO_8859_1)
                            .indexOf(new String(needle.toArray(), ISO_8859_1), from));
        }
    }

    @Test
    void printsDoublesAsTheJdkDoes() {
        TextWriter out = new TextWriter(0, new Scratch());
        for (int round = 0; round < 300_000; round++) {
            double number = switch (round % 4) {
                case 0 -> Math.scalb(random.nextDouble(-2, 2), random.nextInt(-12, 26));
                case 1 -> Math.scalb((double) random.nextLong(1L << random.nextInt(1, 54)), -random.nextInt(60));
                case 2 -> random.nextLong(Int128.powerOfTen(random.nextInt(18))) / Math.pow(10, random.nextInt(18));
                default -> Math.pow(random.nextBoolean() ? 2 : 10, random.nextInt(-10, 25));
            };
            number += random.nextInt(-1, 2) * Math.ulp(number);
            assertThat(Numerals.writeDouble(out.rewind(0), number).since(0)).hasToString(Double.toString(number));
        }
    }
}
