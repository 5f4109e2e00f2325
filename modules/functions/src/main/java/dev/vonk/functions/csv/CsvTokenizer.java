package dev.vonk.functions.csv;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.row.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;

/// Splits a CSV record into its values, by Spark's rules, which are not those of RFC 4180: a quote inside a quoted
/// value needs the escape character, and `unescapedQuoteHandling` says what becomes of one that lacks it.
///
/// Call [#open], and then [#next] while [#hasNext].
public final class CsvTokenizer {
    private enum StrayQuotes {
        /// The value is taken as it stands, up to the next separator.
        STOP_AT_DELIMITER,
        /// The quote is part of the value, which goes on.
        STOP_AT_CLOSING_QUOTE,
        /// The separators so far do separate, and the last value goes on.
        BACK_TO_DELIMITER,
        SKIP_VALUE,
        RAISE_ERROR
    }

    private static final int NONE = Integer.MIN_VALUE;
    private static final int MOST_COLUMNS = 20_480;

    private final Text separator;
    private final int separatorLength;
    private final byte separatorStart;
    private final int quote;
    private final int escape;
    private final int escapeOfEscape;
    private final boolean trimsStart;
    private final boolean trimsEnd;
    private final StrayQuotes strayQuotes;
    private final int mostColumns;
    private final int mostCharacters;
    private final TextWriter unescaped = new TextWriter(0, new Scratch());
    /// Values that [StrayQuotes#BACK_TO_DELIMITER] has found ahead.
    private final Deque<Text> ahead = new ArrayDeque<>();

    private boolean hasAhead;
    private byte[] data = new byte[0];
    private Text window = new Text(data);
    /// What ends a value besides the separator.
    private int lineEnd = NONE;

    private int at;
    private int end;
    private int count;
    private boolean quoted;

    public CsvTokenizer(Options options) {
        Dialect dialect = Dialect.of(options);
        separator = dialect.separator();
        separatorLength = separator.length();
        separatorStart = separator.at(0);
        quote = dialect.quote() == 0 ? NONE : dialect.quote();
        escape = dialect.escape() == 0 ? NONE : dialect.escape();
        escapeOfEscape =
                dialect.escapeOfEscape() == 0 || dialect.escapeOfEscape() == quote ? NONE : dialect.escapeOfEscape();
        trimsStart = options.flag("ignoreLeadingWhiteSpace", false);
        trimsEnd = options.flag("ignoreTrailingWhiteSpace", false);
        mostColumns = (int) options.positive("maxColumns", MOST_COLUMNS);
        mostCharacters = options.get("maxCharsPerColumn", "-1").equals("-1")
                ? Integer.MAX_VALUE
                : (int) options.positive("maxCharsPerColumn", 1);
        try {
            strayQuotes = StrayQuotes.valueOf(
                    options.get("unescapedQuoteHandling", "STOP_AT_DELIMITER").toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException _) {
            throw options.invalid("unescapedQuoteHandling", "one of " + Arrays.toString(StrayQuotes.values()));
        }
    }

    public void open(Text record) {
        if (record.data() != data) {
            data = record.data();
            window = new Text(data);
        }
        at = record.start();
        end = at + record.length();
        count = 0;
        if (hasAhead) {
            ahead.clear();
            hasAhead = false;
        }
    }

    public boolean hasNext() {
        return at <= end || hasAhead;
    }

    /// The next value, valid until the next call.
    public Text next() {
        while (trimsStart && !hasAhead && isPadding(at)) {
            at++;
        }
        quoted = hasAhead || (at < end && data[at] == quote);
        Text value = quoted ? nextQuoted() : upToSeparator(at);
        if (++count > mostColumns || value.length() > mostCharacters) {
            checkLimits(value);
        }
        return value;
    }

    /// Whether the last value stood between quotes.
    public boolean wasQuoted() {
        return quoted;
    }

    public List<String> values(Text record) {
        List<String> values = new ArrayList<>();
        for (open(record); hasNext(); ) {
            values.add(next().toString());
        }
        return values;
    }

    /// Where the first record of `text` ends: the position in its data of the first `terminator` outside quotes,
    /// or -1.
    public int endOfRecord(Text text, byte terminator) {
        lineEnd = terminator;
        try {
            for (open(text); hasNext(); ) {
                var _ = next();
                int stop = at - separatorLength;
                if (stop < end && data[stop] == terminator) {
                    return stop;
                }
            }
            return -1;
        } finally {
            lineEnd = NONE;
        }
    }

    private void checkLimits(Text value) {
        if (count > mostColumns) {
            throw refusal("has more than the " + mostColumns + " values that the option maxColumns allows");
        } else if (value.characters() > mostCharacters) {
            throw refusal("has a value of more than the " + mostCharacters
                    + " characters that the option maxCharsPerColumn allows");
        }
    }

    private static VonkException refusal(String problem) {
        return VonkException.execution("MALFORMED_CSV_RECORD", "A record " + problem + ".", null);
    }

    private Text upToSeparator(int start) {
        long separators = Words.repeated(separatorStart);
        long lineEnds = lineEnd == NONE ? separators : Words.repeated(lineEnd);
        int stop = Words.find(data, start, end, separators, lineEnds);
        while (separatorLength > 1 && !endsValue(stop)) {
            stop = Words.find(data, stop + 1, end, separators, lineEnds);
        }
        at = stop + separatorLength;
        while (trimsEnd && stop > start && Dialect.isBlank(data[stop - 1])) {
            stop--;
        }
        return window.moveTo(start, stop - start);
    }

    private Text nextQuoted() {
        if (!hasAhead) {
            int start = at + 1;
            int close = nextMark(start);
            if (close < end && data[close] == quote && endsValue(close + 1)) {
                at = close + 1 + separatorLength;
                return window.moveTo(start, close - start);
            }
            readEscaped(start);
            if (ahead.isEmpty()) {
                return unescaped.since(0);
            }
            ahead.add(unescaped.since(0));
        }
        hasAhead = ahead.size() > 1;
        return ahead.removeFirst();
    }

    /// The next quote or escape character.
    private int nextMark(int from) {
        return Words.find(data, from, end, Words.repeated(quote), Words.repeated(escape == NONE ? quote : escape));
    }

    /// Reads a quoted value into `unescaped`. What a quote or an escape character means shows only in the
    /// character after it, so it is held back until then.
    private void readEscaped(int start) {
        unescaped.rewind(0);
        int held = NONE;
        boolean strayed = false;
        int i = start;
        while (i < end) {
            int character = data[i];
            if (held != NONE && character == escape && held == escapeOfEscape) {
                unescaped.append((char) character);
                held = NONE;
            } else if (held != NONE && character == quote && (held == escape || held == quote)) {
                unescaped.append((char) quote);
                held = held == escape ? NONE : quote;
            } else if (held == quote) {
                int after = i;
                while (isPadding(after)) {
                    after++;
                }
                if (endsValue(after)) {
                    at = after + separatorLength;
                    return;
                } else if (!goesOnAfterStray(i, after)) {
                    return;
                }
                strayed = true;
                held = data[after] == quote || data[after] == escape ? data[after] : NONE;
                if (held == NONE) {
                    unescaped.append((char) data[after]);
                }
                i = after;
            } else {
                if (held != NONE) {
                    unescaped.append((char) held);
                }
                held = character == quote || character == escape || character == escapeOfEscape ? character : NONE;
                if (held == NONE) {
                    int mark = escapeOfEscape == escape || escapeOfEscape == NONE ? nextMark(i) : i + 1;
                    unescaped.append(data, i, mark - i);
                    i = mark;
                    continue;
                }
            }
            i++;
            if (strayed && (character == quote || character == escape) && endsValue(i)) {
                break;
            }
        }
        at = i + separatorLength;
    }

    /// Deals with a quote that neither closes its value nor is escaped. The blanks `from..after` follow it.
    private boolean goesOnAfterStray(int from, int after) {
        boolean asItStands = strayQuotes == StrayQuotes.BACK_TO_DELIMITER && after > from;
        switch (asItStands ? StrayQuotes.STOP_AT_DELIMITER : strayQuotes) {
            case RAISE_ERROR -> throw refusal("has a quote that is not escaped inside a quoted value");
            case SKIP_VALUE -> {
                var _ = upToSeparator(after);
                unescaped.rewind(0);
                quoted = false;
                return false;
            }
            case STOP_AT_DELIMITER -> {
                Text read = unescaped.takeBack(0);
                unescaped.append((char) quote).append(read).append(upToSeparator(from - 1));
                return false;
            }
            case STOP_AT_CLOSING_QUOTE -> unescaped.append(data, from - 1, after - from + 1);
            case BACK_TO_DELIMITER -> {
                Text read = unescaped.takeBack(0);
                int start = 0;
                for (int stop; (stop = read.indexOf(separator, start)) >= 0; start = stop + separatorLength) {
                    ahead.add(new Text(read.data()).narrow(start, stop));
                }
                unescaped.append(read, start, read.length());
            }
        }
        return true;
    }

    private boolean isPadding(int position) {
        return !endsValue(position) && Dialect.isBlank(data[position]);
    }

    private boolean endsValue(int position) {
        return position >= end
                || data[position] == lineEnd
                || (data[position] == separatorStart
                        && (separatorLength == 1
                                || (position + separatorLength <= end
                                        && Arrays.equals(
                                                data,
                                                position,
                                                position + separatorLength,
                                                separator.data(),
                                                0,
                                                separatorLength))));
    }
}
