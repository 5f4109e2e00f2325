package dev.vonk.functions.csv;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.util.Arrays;

/// Splits a CSV record into its values, by Spark's rules, which are not those of RFC 4180: a quote inside a quoted
/// value needs the escape character, and a value with a stray quote is taken as it stands, up to the next separator.
///
/// Call [#open], and then [#next] while [#hasNext].
public final class CsvTokenizer {
    private final Dialect dialect;
    private final Text separator;
    private final boolean trimsStart;
    private final boolean trimsEnd;
    private final TextWriter unescaped = new TextWriter(0, new Scratch());
    private byte[] data = new byte[0];
    private Text window = new Text(data);
    private int at;
    private int end;
    private boolean quoted;

    public CsvTokenizer(Options options) {
        dialect = Dialect.of(options);
        separator = dialect.separator();
        trimsStart = options.flag("ignoreLeadingWhiteSpace", false);
        trimsEnd = options.flag("ignoreTrailingWhiteSpace", false);
        String strayQuotes = options.get("unescapedQuoteHandling", "STOP_AT_DELIMITER");
        if (!strayQuotes.equalsIgnoreCase("STOP_AT_DELIMITER")) {
            throw VonkException.unsupported(strayQuotes + " as the option `unescapedQuoteHandling`");
        }
    }

    public void open(Text record) {
        if (record.data() != data) {
            data = record.data();
            window = new Text(data);
        }
        at = record.start();
        end = at + record.length();
    }

    public boolean hasNext() {
        return at <= end;
    }

    /// The next value, valid until the next call.
    public Text next() {
        while (trimsStart && isPadding(at)) {
            at++;
        }
        quoted = at < end && data[at] == dialect.quote() && dialect.quote() != 0;
        return quoted ? nextQuoted() : upToSeparator(at);
    }

    /// Whether the last value stood between quotes.
    public boolean wasQuoted() {
        return quoted;
    }

    private Text upToSeparator(int start) {
        int stop = start;
        while (!endsValue(stop)) {
            stop++;
        }
        at = stop + separator.length();
        while (trimsEnd && stop > start && Dialect.isBlank(data[stop - 1])) {
            stop--;
        }
        return window.moveTo(start, stop - start);
    }

    private Text nextQuoted() {
        byte quote = dialect.quote();
        unescaped.rewind(0);
        int run = at + 1;
        for (int i = run; i < end; i++) {
            byte following = i + 1 < end ? data[i + 1] : -1;
            if ((data[i] == dialect.escape() && following == quote)
                    || (data[i] == dialect.escapeOfEscape() && following == dialect.escape())) {
                unescaped.append(data, run, i - run);
                run = ++i;
            } else if (data[i] == quote && following != quote) {
                return closeQuoted(run, i);
            } else if (data[i] == quote && !endsValue(i + 2)) {
                return stray(run, i);
            }
        }
        at = end + 1;
        return unescaped.append(data, run, end - run).since(0);
    }

    /// Blanks may follow the closing quote.
    private Text closeQuoted(int run, int quote) {
        int after = quote + 1;
        while (isPadding(after)) {
            after++;
        }
        if (!endsValue(after)) {
            return stray(run, quote);
        }
        at = after + separator.length();
        return unescaped.position() == 0
                ? window.moveTo(run, quote - run)
                : unescaped.append(data, run, quote - run).since(0);
    }

    private Text stray(int run, int quote) {
        Text read = unescaped.append(data, run, quote - run).takeBack(0);
        return unescaped
                .append((char) dialect.quote())
                .append(read)
                .append(upToSeparator(quote))
                .since(0);
    }

    private boolean isPadding(int position) {
        return !endsValue(position) && Dialect.isBlank(data[position]);
    }

    private boolean endsValue(int position) {
        int length = separator.length();
        return position >= end
                || (data[position] == separator.at(0)
                        && (length == 1
                                || (position + length <= end
                                        && Arrays.equals(
                                                data, position, position + length, separator.data(), 0, length))));
    }
}
