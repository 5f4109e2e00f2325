package dev.vonk.functions.datetime;

import dev.vonk.functions.datetime.DateTimePattern.Bracket;
import dev.vonk.functions.datetime.DateTimePattern.Letters;
import dev.vonk.functions.datetime.DateTimePattern.Part;
import dev.vonk.functions.datetime.DateTimePattern.Words;
import dev.vonk.functions.row.Text;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A pattern of numbers and punctuation, as steps that read bytes. It takes only text that `java.time` would read in
/// the same way, so what it refuses may still be valid.
final class ParseSteps {
    /// The letters that are read. Each one's place here is the place of its value among the fields.
    private static final String LETTERS = "yMdHmsS";

    static final int YEAR = 0;
    static final int MONTH = 1;
    static final int DAY = 2;
    static final int HOUR = 3;
    static final int MINUTE = 4;
    static final int SECOND = 5;
    static final int MICROSECOND = 6;

    private static final int[] MICROS_OF_DIGIT = {0, 100_000, 10_000, 1000, 100, 10, 1};

    /// A number and the text after it.
    private record Step(int field, int fewest, int most, byte[] after) {}

    private final Step[] steps;

    private ParseSteps(List<Step> steps) {
        this.steps = steps.toArray(Step[]::new);
    }

    /// Null if the pattern has more than these steps can read. Its optional sections count as required.
    static @Nullable ParseSteps compile(List<Part> written) {
        List<Part> parts =
                written.stream().filter(part -> !(part instanceof Bracket)).toList();
        List<Step> steps = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            if (!(parts.get(i) instanceof Letters(char letter, int count))) {
                return null;
            }
            StringBuilder after = new StringBuilder();
            for (; i + 1 < parts.size() && parts.get(i + 1) instanceof Words(String text); i++) {
                after.append(text);
            }
            int field = LETTERS.indexOf(letter);
            int most = field == YEAR ? 4 : field == MICROSECOND ? Math.min(count, 6) : 2;
            int fewest = field == MICROSECOND ? 1 : count;
            // Where nothing ends a number, java.time shares the digits out by rules of its own.
            boolean delimited = after.isEmpty()
                    ? i + 1 == parts.size() || (fewest == most && written.size() == parts.size())
                    : !Character.isDigit(after.charAt(0));
            boolean adjoinsUnevenly = (fewest < most || field == MICROSECOND)
                    && !steps.isEmpty()
                    && steps.getLast().after().length == 0;
            if (field < 0
                    || fewest > most
                    || (field == YEAR && count != 4)
                    || !delimited
                    || adjoinsUnevenly
                    || steps.stream().anyMatch(step -> step.field() == field)) {
                return null;
            }
            steps.add(new Step(field, fewest, most, after.toString().getBytes(StandardCharsets.UTF_8)));
        }
        return new ParseSteps(steps);
    }

    /// The fields of a text that names none.
    static int[] newFields() {
        return new int[] {1970, 1, 1, 0, 0, 0, 0};
    }

    /// Sets the fields that the pattern has, and returns whether the text has its shape.
    boolean read(Text text, int[] fields) {
        byte[] data = text.data();
        int at = text.start();
        int end = at + text.length();
        for (Step step : steps) {
            int value = 0;
            if (step.fewest() == 2 && at + 2 <= end) {
                int tens = data[at] - '0';
                int ones = data[at + 1] - '0';
                if ((tens | ones | 9 - tens | 9 - ones) < 0) {
                    return false;
                }
                value = 10 * tens + ones;
                at += 2;
            } else {
                int start = at;
                for (int limit = Math.min(end, at + step.most()); at < limit && (char) (data[at] - '0') <= 9; at++) {
                    value = 10 * value + data[at] - '0';
                }
                if (at - start < step.fewest()) {
                    return false;
                }
                value *= step.field() == MICROSECOND ? MICROS_OF_DIGIT[at - start] : 1;
            }
            fields[step.field()] = value;
            byte[] after = step.after();
            if (after.length == 1
                    ? at == end || data[at] != after[0]
                    : after.length > 0 && !text.hasAt(at - text.start(), after, 0, after.length)) {
                return false;
            }
            at += after.length;
        }
        return at == end;
    }
}
