package dev.vonk.functions.datetime;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import java.text.SimpleDateFormat;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/// One of Spark's datetime patterns, checked and cut into parts. They are those of `java.time`, less some letters.
record DateTimePattern(List<Part> parts, DateTimeFormatter formatter) {
    private static final int MOST_REMEMBERED = 256;

    private static final String INVALID = "INVALID_DATETIME_PATTERN";
    private static final String CHANGED = "INCONSISTENT_BEHAVIOR_CROSS_VERSION";

    sealed interface Part {}

    record Letters(char letter, int count) implements Part {
        String written() {
            return String.valueOf(letter).repeat(count);
        }
    }

    record Words(String text) implements Part {}

    /// The start or the end of an optional section.
    record Bracket(boolean opens) implements Part {}

    static DateTimePattern of(String pattern, Locale locale, boolean parsing) {
        try {
            List<Part> parts = cut(pattern);
            // Without an era, years are numbered on through zero.
            boolean hasEra = parts.stream().anyMatch(part -> part instanceof Letters run && run.letter() == 'G');
            DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
            for (Part part : parts) {
                switch (part) {
                    case Words(String text) -> builder.appendLiteral(text);
                    case Bracket(boolean opens) when opens -> builder.optionalStart();
                    case Bracket _ -> builder.optionalEnd();
                    case Letters run
                    when run.letter() == 'S' && parsing ->
                        builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, run.count(), false);
                    // As Spark documents it. The JDK has since given the letter another meaning.
                    case Letters run
                    when run.written().equals("F") && !parsing ->
                        builder.appendValue(ChronoField.ALIGNED_DAY_OF_WEEK_IN_MONTH);
                    case Letters run -> {
                        check(run, parsing);
                        builder.appendPattern(
                                hasEra ? run.written() : run.written().replace('y', 'u'));
                    }
                }
            }
            return new DateTimePattern(
                    parts,
                    builder.toFormatter(locale)
                            .withChronology(IsoChronology.INSTANCE)
                            .withResolverStyle(ResolverStyle.STRICT));
        } catch (IllegalArgumentException | IllegalStateException e) {
            throw invalid(pattern, e);
        }
    }

    /// Remembers what `compile` makes of each pattern, since every task needs it and a column may hold patterns.
    static <T> Function<String, T> remembering(Function<String, T> compile) {
        Map<String, T> known = new ConcurrentHashMap<>();
        return pattern -> {
            if (known.size() > MOST_REMEMBERED) {
                known.clear();
            }
            return known.computeIfAbsent(pattern, compile);
        };
    }

    private static List<Part> cut(String pattern) {
        List<Part> parts = new ArrayList<>();
        StringBuilder words = new StringBuilder();
        boolean quoted = false;
        for (int at = 0; at < pattern.length(); ) {
            char next = pattern.charAt(at);
            int end = at + 1;
            if (pattern.startsWith("''", at)) {
                words.append(next);
                end++;
            } else if (next == '\'') {
                quoted = !quoted;
            } else if (quoted || !(isLetter(next) || "[]{}#".indexOf(next) >= 0)) {
                words.append(next);
            } else if ("{}#".indexOf(next) >= 0) {
                throw new IllegalArgumentException(next + " must stand between quotes");
            } else {
                while (isLetter(next) && end < pattern.length() && pattern.charAt(end) == next) {
                    end++;
                }
                flush(words, parts);
                parts.add(isLetter(next) ? new Letters(next, end - at) : new Bracket(next == '['));
            }
            at = end;
        }
        if (quoted) {
            throw new IllegalArgumentException("a quote is not closed");
        }
        flush(words, parts);
        return List.copyOf(parts);
    }

    private static void flush(StringBuilder words, List<Part> parts) {
        if (!words.isEmpty()) {
            parts.add(new Words(words.toString()));
            words.setLength(0);
        }
    }

    private static boolean isLetter(char character) {
        return character < 128 && Character.isLetter(character);
    }

    /// A rule of Spark's that `java.time` does not have.
    private static final class Refusal extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        final String condition;

        Refusal(String condition, String reason) {
            super(reason);
            this.condition = condition;
        }
    }

    private static void check(Letters run, boolean parsing) {
        char letter = run.letter();
        if ("YWwuec".indexOf(letter) >= 0) {
            throw new Refusal(
                    CHANGED + ".DATETIME_WEEK_BASED_PATTERN",
                    letter + " is based on weeks, which patterns do not offer; use extract, or y for the year");
        } else if ("AnNpB".indexOf(letter) >= 0 || (parsing && "EFqQ".indexOf(letter) >= 0)) {
            throw new Refusal(
                    INVALID + ".ILLEGAL_CHARACTER", letter + " cannot be " + (parsing ? "parsed" : "printed"));
        } else if (("GMLEQq".indexOf(letter) >= 0 && run.count() > 4) || (letter == 'y' && run.count() > 6)) {
            throw new Refusal(INVALID + ".LENGTH", run.written() + " has too many letters");
        }
    }

    /// Spark has another condition for a pattern that its versions before 3.0 took.
    private static VonkException invalid(String pattern, RuntimeException cause) {
        String reason = "'" + pattern + "' is not a valid datetime pattern: " + cause.getMessage() + ".";
        try {
            var _ = new SimpleDateFormat(pattern, Locale.US);
            return new VonkException(Kind.RUNTIME, CHANGED + ".DATETIME_PATTERN_RECOGNITION", reason, cause);
        } catch (IllegalArgumentException _) {
            String condition = cause instanceof Refusal refusal ? refusal.condition : INVALID + ".WITH_SUGGESTION";
            return new VonkException(Kind.ILLEGAL_ARGUMENT, condition, reason, cause);
        }
    }
}
