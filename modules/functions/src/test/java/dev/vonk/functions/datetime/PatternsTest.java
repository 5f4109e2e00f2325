package dev.vonk.functions.datetime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.row.Zone;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PatternsTest {
    private static final List<String> ZONES =
            ZoneId.getAvailableZoneIds().stream().sorted().toList();
    private static final List<String> PRINTED = List.of(
            "y",
            "yy",
            "yyyy",
            "yyyyyy",
            "M",
            "MM",
            "MMM",
            "MMMM",
            "d",
            "dd",
            "E",
            "EEEE",
            "QQQQ",
            "H",
            "HH",
            "hh",
            "K",
            "k",
            "a",
            "m",
            "mm",
            "ss",
            "S",
            "SSS",
            "SSSS",
            "SSSSSSSSS",
            "X",
            "XXX",
            "x",
            "Z",
            "ZZZZ",
            "D",
            "VV");
    private static final List<String> BETWEEN = List.of("", "", "-", ":", " ", "'T'", "年", "' and a long one '", "0");

    private static <T> T any(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    /// Mostly between 1890 and 2200.
    private static long instant(Random random) {
        long year = 365 * Calendar.DAY;
        return random.nextInt(4) == 0
                ? random.nextLong(-3000 * year, 9000 * year)
                : random.nextLong(-80 * year, 230 * year);
    }

    private static String print(String pattern, long instant, Zone zone) {
        TextWriter out = new TextWriter(1, new Scratch());
        new DateTimePrinter(pattern).printTimestamp(instant, zone, out);
        out.endRow(0);
        return String.valueOf(Values.get(StringType.STRING, out.build(null), 0));
    }

    @Property(tries = 500, seed = "1")
    void printsAsJavaTimeDoes(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder pattern = new StringBuilder();
        for (int i = random.nextInt(5); i >= 0; i--) {
            pattern.append(any(PRINTED, random)).append(any(BETWEEN.subList(2, BETWEEN.size()), random));
        }
        ZoneId zone = ZoneId.of(any(ZONES, random));
        long instant = instant(random);
        assertThat(print(pattern.toString(), instant, new Zone(zone)))
                .isEqualTo(DateTimeFormatter.ofPattern(pattern.toString().replace('y', 'u'), Locale.US)
                        .format(Instant.EPOCH.plus(instant, ChronoUnit.MICROS).atZone(zone)));
    }

    /// A last optional section with a zone's name keeps a pattern from the quick steps, and changes nothing else.
    @Property(tries = 2000, seed = "2")
    void quickParsingAgreesWithTheGeneralKind(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder built = new StringBuilder();
        for (String letters : List.of("yyyy", "MM", "dd", "HH", "mm", "ss", "SSSSSSSS")) {
            if (random.nextInt(4) > 0) {
                int count = letters.charAt(0) == 'y' ? 4 : 1 + random.nextInt(letters.length());
                built.append(letters, 0, count).append(any(BETWEEN, random));
            }
        }
        String pattern = built.toString();
        DateTimeParser quick = new DateTimeParser(pattern);
        DateTimeParser general = new DateTimeParser(pattern + "[@VV]");
        for (int i = 0; i < 8; i++) {
            StringBuilder written = new StringBuilder(print(pattern, instant(random), Zone.UTC));
            if (i > 2 && !written.isEmpty()) {
                int at = random.nextInt(written.length());
                written.replace(at, at + random.nextInt(2), any(List.of("", "0", "3", "9", "/", ":", " "), random));
            }
            Text text = new Text(Bytes.of(written.toString()).array());
            assertThat(quick.parse(text) ? quick.local() : null)
                    .as("'%s' by %s", text, pattern)
                    .isEqualTo(general.parse(text) ? general.local() : null);
        }
    }

    @Property(tries = 1000, seed = "3")
    void zonesAgreeWithJavaTimeAroundTheirChanges(@ForAll long seed) {
        Random random = new Random(seed);
        ZoneId id = ZoneId.of(any(ZONES, random));
        Zone zone = new Zone(id);
        Instant start = Instant.EPOCH.plus(instant(random), ChronoUnit.MICROS);
        var change = id.getRules().nextTransition(start);
        long middle = change == null ? start.getEpochSecond() : change.toEpochSecond();
        for (long second = middle - 15 * 3600; second <= middle + 15 * 3600; second += 1800) {
            long offset = id.getRules().getOffset(Instant.ofEpochSecond(second)).getTotalSeconds();
            assertThat(zone.toLocal(second * Calendar.SECOND)).isEqualTo((second + offset) * Calendar.SECOND);
            assertThat(zone.toInstant(second * Calendar.SECOND))
                    .isEqualTo(LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC)
                                    .atZone(id)
                                    .toEpochSecond()
                            * Calendar.SECOND);
        }
    }
}
