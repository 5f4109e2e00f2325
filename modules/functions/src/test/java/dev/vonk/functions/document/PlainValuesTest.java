package dev.vonk.functions.document;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.memory.Scratch;
import dev.vonk.functions.row.Numerals;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

/// The quick ways to read and print numbers, against the JDK's.
class PlainValuesTest {
    private static final int TRIES = 30_000;

    private final Random random = new Random(1);
    private final TextWriter out = new TextWriter(0, new Scratch());

    @Test
    void numbersReadAsTheJdkReadsThem() {
        int plain = 0;
        for (int i = 0; i < TRIES; i++) {
            BigDecimal number = BigDecimal.valueOf(anyLong(), random.nextInt(19));
            Text text = amid(number.toPlainString());
            long bits = PlainValues.floating(text);
            if (bits != PlainValues.NONE) {
                plain++;
                assertThat(Double.longBitsToDouble(bits)).isEqualTo(Double.parseDouble(number.toPlainString()));
            }
            int scale = random.nextInt(39);
            int precision = random.nextInt(Math.max(1, scale), 39);
            long unscaled = PlainValues.unscaled(text, precision, scale);
            if (unscaled != PlainValues.NONE) {
                assertThat(BigDecimal.valueOf(unscaled, scale)).isEqualByComparingTo(number);
                assertThat(BigDecimal.valueOf(unscaled).precision()).isLessThanOrEqualTo(precision);
            }
            long integer = anyLong() / 10;
            assertThat(PlainValues.integer(amid(Long.toString(integer)))).isEqualTo(integer);
        }
        assertThat(plain).isGreaterThan(TRIES * 8 / 10);
    }

    @Test
    void whatIsNotPlainIsLeftToOthers() {
        for (String text :
                new String[] {"", "-", ".", "1.", "1.2.3", "1e3", "+1", "1 ", "12345678:", "é1", "-0", "1/"}) {
            assertThat(PlainValues.floating(amid(text))).as(text).isEqualTo(PlainValues.NONE);
        }
        for (String text : new String[] {"2023-02-29", "2024-13-01", "2024-1-010", "2024/01/01", "20x4-01-01"}) {
            assertThat(PlainValues.date(amid(text))).as(text).isEqualTo(PlainValues.NONE);
        }
    }

    @Test
    void integersArePaddedToAnyWidth() {
        for (long integer : new long[] {0, 7, -7, 99_999_999, 100_000_000, Long.MAX_VALUE, Long.MIN_VALUE}) {
            for (int width = 1; width < 24; width++) {
                String format = "%0" + (integer < 0 ? width + 1 : width) + "d";
                assertThat(Numerals.writeInteger(out.rewind(0), integer, width).since(0))
                        .hasToString(String.format(Locale.ROOT, format, integer));
            }
        }
    }

    @Test
    void valuesPrintAsTheJdkPrintsThem() {
        for (int i = 0; i < TRIES; i++) {
            long integer = anyLong();
            BigDecimal decimal = BigDecimal.valueOf(integer, random.nextInt(19));
            LocalDate date = LocalDate.ofEpochDay(random.nextInt(-719_528, 2_932_896));
            Numerals.writeInteger(out.rewind(0), integer, 1).append(' ');
            Numerals.writeDecimal(out, integer, decimal.scale());
            Numerals.writeDouble(out.append(' '), decimal.doubleValue()).append(' ');
            Numerals.writeDate(out, date.getYear(), date.getMonthValue(), date.getDayOfMonth());
            assertThat(out.since(0))
                    .hasToString(integer + " " + decimal.toPlainString() + " " + decimal.doubleValue() + " " + date);
            assertThat(PlainValues.date(amid(date.toString()))).isEqualTo(date.toEpochDay());
        }
    }

    private long anyLong() {
        return random.nextLong() >> random.nextInt(64);
    }

    /// Between digits that must not be read, or at the very end of an array.
    private Text amid(String value) {
        return Formats.textOf("9" + value + "9".repeat(random.nextInt(9)))
                .moveTo(1, Formats.textOf(value).length());
    }
}
