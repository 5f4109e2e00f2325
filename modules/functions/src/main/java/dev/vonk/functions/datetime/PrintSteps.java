package dev.vonk.functions.datetime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.data.vector.ByteWords;
import dev.vonk.functions.datetime.DateTimePattern.Bracket;
import dev.vonk.functions.datetime.DateTimePattern.Letters;
import dev.vonk.functions.datetime.DateTimePattern.Part;
import dev.vonk.functions.datetime.DateTimePattern.Words;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// A pattern as a row of tables. Each field has few values, so its text, with the punctuation after it, is worked out
/// for all of them in advance. Printing is then one load and one store for each step.
final class PrintSteps {
    /// A table's entry has this many bytes of text at most, and their number in its last byte.
    private static final int ENTRY_BYTES = 7;

    private static final long QUARTER_HOUR = 900 * Calendar.SECOND;
    private static final int MOST_QUARTER_HOURS = 18 * 4;

    private enum Field {
        NONE(1),
        CENTURY(100),
        YEAR(100),
        MONTH(12),
        DAY(31),
        WEEKDAY(7),
        HOUR(24),
        MINUTE(60),
        SECOND(60),
        MILLISECOND(1000),
        MICROSECOND(1000),
        OFFSET(2 * MOST_QUARTER_HOURS + 1);

        final int values;

        Field(int values) {
            this.values = values;
        }
    }

    private record Piece(Field field, IntFunction<String> text) {}

    private final int[] fieldOfStep;
    private final long[][] tables;
    private final int shown;

    private PrintSteps(List<Piece> pieces) {
        List<long[]> steps = new ArrayList<>();
        List<Field> read = new ArrayList<>();
        for (Piece piece : pieces) {
            int first = steps.size();
            for (int value = 0; value < piece.field().values; value++) {
                byte[] text = piece.text().apply(value).getBytes(UTF_8);
                for (int from = 0, step = first; from < text.length; from += ENTRY_BYTES, step++) {
                    if (step == steps.size()) {
                        steps.add(new long[piece.field().values]);
                        read.add(piece.field());
                    }
                    byte[] entry = Arrays.copyOfRange(text, from, from + Long.BYTES);
                    entry[ENTRY_BYTES] = (byte) Math.min(ENTRY_BYTES, text.length - from);
                    steps.get(step)[value] = ByteWords.get(entry, 0);
                }
            }
        }
        tables = steps.toArray(long[][]::new);
        fieldOfStep = read.stream().mapToInt(Field::ordinal).toArray();
        shown = Arrays.stream(fieldOfStep).reduce(0, (bits, field) -> bits | 1 << field);
    }

    /// Null if the pattern has letters that tables cannot print.
    static @Nullable PrintSteps compile(List<Part> parts, Locale locale) {
        List<Piece> pieces = new ArrayList<>(List.of(new Piece(Field.NONE, _ -> "")));
        for (Part part : parts) {
            switch (part) {
                case Bracket _ -> {}
                case Words(String text) -> {
                    Piece last = pieces.removeLast();
                    pieces.add(new Piece(
                            last.field(), value -> last.text().apply(value).concat(text)));
                }
                case Letters run -> {
                    List<Piece> more = pieces(run, locale);
                    if (more.isEmpty()) {
                        return null;
                    }
                    pieces.addAll(more);
                }
            }
        }
        return new PrintSteps(pieces);
    }

    private static List<Piece> pieces(Letters run, Locale locale) {
        int count = run.count();
        Piece year = new Piece(Field.YEAR, value -> digits(value, 2));
        return switch (run.letter()) {
            case 'y' ->
                count == 2
                        ? List.of(year)
                        : List.of(new Piece(Field.CENTURY, value -> digits(value, Math.max(2, count - 2))), year);
            case 'M', 'L', 'Q', 'q' -> sampled(Field.MONTH, run, locale, value -> LocalDate.of(2000, value + 1, 1));
            case 'd' -> sampled(Field.DAY, run, locale, value -> LocalDate.of(2000, 1, value + 1));
            case 'E' -> sampled(Field.WEEKDAY, run, locale, value -> LocalDate.ofEpochDay(value + 4L));
            case 'H', 'h', 'K', 'k', 'a' -> sampled(Field.HOUR, run, locale, value -> LocalTime.of(value, 0));
            case 'm' -> List.of(new Piece(Field.MINUTE, value -> digits(value, count)));
            case 's' -> List.of(new Piece(Field.SECOND, value -> digits(value, count)));
            case 'S' -> {
                Piece millis =
                        new Piece(Field.MILLISECOND, value -> digits(value, 3).substring(0, Math.min(3, count)));
                Piece micros = new Piece(
                        Field.MICROSECOND, value -> digits(value * 1000, 6).substring(0, count - 3));
                yield count <= 3 ? List.of(millis) : List.of(millis, micros);
            }
            case 'X', 'x', 'Z' ->
                sampled(
                        Field.OFFSET,
                        run,
                        locale,
                        value -> ZoneOffset.ofTotalSeconds((value - MOST_QUARTER_HOURS) * 900));
            default -> List.of();
        };
    }

    private static List<Piece> sampled(Field field, Letters run, Locale locale, IntFunction<TemporalAccessor> sample) {
        DateTimeFormatter formatter = DateTimeFormatter.ofPattern(run.written(), locale);
        return List.of(new Piece(field, value -> formatter.format(sample.apply(value))));
    }

    private static String digits(int value, int width) {
        String digits = Integer.toString(value);
        return "0".repeat(Math.max(0, width - digits.length())).concat(digits);
    }

    static int[] newFields() {
        return new int[Field.values().length];
    }

    /// The bytes that [#print] may write to.
    int room() {
        return ENTRY_BYTES * tables.length + 1;
    }

    boolean showsTime() {
        return shows(Field.HOUR, Field.OFFSET);
    }

    boolean showsZone() {
        return shows(Field.OFFSET, Field.OFFSET);
    }

    private boolean shows(Field first, Field last) {
        return (shown & (2 << last.ordinal()) - (1 << first.ordinal())) != 0;
    }

    /// Works out the fields of a time, and returns whether the tables have them all.
    boolean split(long local, long offset, int[] fields) {
        long days = Math.floorDiv(local, Calendar.DAY);
        long civil = Calendar.civil(days);
        int year = Calendar.year(civil);
        long micros = local - days * Calendar.DAY;
        int seconds = (int) (micros / Calendar.SECOND);
        fields[Field.CENTURY.ordinal()] = year / 100;
        fields[Field.YEAR.ordinal()] = year % 100;
        fields[Field.MONTH.ordinal()] = Calendar.month(civil) - 1;
        fields[Field.DAY.ordinal()] = Calendar.day(civil) - 1;
        fields[Field.HOUR.ordinal()] = seconds / 3600;
        fields[Field.MINUTE.ordinal()] = seconds / 60 % 60;
        fields[Field.SECOND.ordinal()] = seconds % 60;
        if (shows(Field.WEEKDAY, Field.WEEKDAY) || shows(Field.MILLISECOND, Field.OFFSET)) {
            int fraction = (int) (micros - seconds * Calendar.SECOND);
            fields[Field.WEEKDAY.ordinal()] = Calendar.weekday(days);
            fields[Field.MILLISECOND.ordinal()] = fraction / 1000;
            fields[Field.MICROSECOND.ordinal()] = fraction % 1000;
            fields[Field.OFFSET.ordinal()] = (int) (offset / QUARTER_HOUR) + MOST_QUARTER_HOURS;
            if (offset % QUARTER_HOUR != 0) {
                return false;
            }
        }
        return year >= 1000 && year <= 9999;
    }

    /// Returns the length of the text.
    int print(int[] fields, byte[] buffer) {
        int length = 0;
        for (int step = 0; step < tables.length; step++) {
            long entry = tables[step][fields[fieldOfStep[step]]];
            ByteWords.set(buffer, length, entry);
            length += (int) (entry >>> 8 * ENTRY_BYTES);
        }
        return length;
    }
}
