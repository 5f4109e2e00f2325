package dev.vonk.formats.text;

import dev.vonk.functions.csv.CsvTokenizer;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.Words;

/// Finds where records start and stop in the bytes that have been read so far.
abstract class Framing {
    /// The record that was found is `start..stop`.
    int start;

    int stop;
    /// Where the next search begins, whether or not a record was found.
    int next;
    /// If set, the record is known to be ASCII.
    boolean ascii;

    /// Looks for the first record in `from..to`, which is not empty. Returns false if it takes more bytes to tell.
    ///
    /// @param last whether the file ends at `to`
    abstract boolean find(byte[] data, int from, int to, boolean last);

    /// What no separator ends is a record only at the end of the file.
    final boolean rest(int from, int to, boolean last) {
        next = from;
        return last && found(from, to, to);
    }

    final boolean found(int first, int end, int following) {
        start = first;
        stop = end;
        next = following;
        return true;
    }

    static final class WholeFile extends Framing {
        @Override
        boolean find(byte[] data, int from, int to, boolean last) {
            return rest(from, to, last);
        }
    }

    /// LF, CR and CRLF all end a line.
    static final class Lines extends Framing {
        @Override
        boolean find(byte[] data, int from, int to, boolean last) {
            long seen = 0;
            int at = from;
            for (long marks = 0; marks == 0 && at < to; at += Words.firstMarked(marks)) {
                long word = Words.at(data, at);
                seen |= word;
                marks = Words.below(word, '\r' + 1) == 0
                        ? 0
                        : Words.equal(word, Words.repeated('\n')) | Words.equal(word, Words.repeated('\r'));
            }
            ascii = (seen & Words.HIGH_BITS) == 0;
            if (at >= to || (data[at] == '\r' && at + 1 == to && !last)) {
                return rest(from, to, last);
            }
            return found(from, at, at + (data[at] == '\r' && at + 1 < to && data[at + 1] == '\n' ? 2 : 1));
        }
    }

    static final class Separated extends Framing {
        private final Text separator;

        Separated(Text separator) {
            this.separator = separator;
        }

        @Override
        boolean find(byte[] data, int from, int to, boolean last) {
            int at = new Text(data).moveTo(0, to).indexOf(separator, from);
            return at < 0 ? rest(from, to, last) : found(from, at, at + separator.length());
        }
    }

    /// CSV records whose quoted values may hold line breaks. Unless it is given, the first record's end tells how
    /// lines end, and that kind of break is read as LF inside values too.
    static final class QuotedLines extends Framing {
        private final CsvTokenizer tokenizer;
        private final byte comment;
        private byte terminator;
        /// Whether lines end in CR or CRLF.
        private boolean returns;

        private final boolean detects;

        /// @param separator one ASCII character, CRLF, or nothing
        QuotedLines(CsvTokenizer tokenizer, byte comment, String separator) {
            this.tokenizer = tokenizer;
            this.comment = comment;
            terminator = separator.isEmpty() ? 0 : (byte) separator.charAt(separator.length() - 1);
            returns = separator.length() == 2;
            detects = separator.isEmpty();
        }

        @Override
        boolean find(byte[] data, int from, int to, boolean last) {
            if (terminator == 0 && !detect(data, from, to, last)) {
                return rest(from, to, last);
            }
            int at = end(data, from, to, terminator);
            if (at < 0 ? !rest(from, to, last) : !found(from, at, at + 1)) {
                return false;
            } else if (returns) {
                normalize(data, at >= 0);
            }
            return true;
        }

        private boolean detect(byte[] data, int from, int to, boolean last) {
            int firstBreak = Words.find(data, from, to, Words.repeated('\n'), Words.repeated('\r'));
            if (firstBreak + 1 >= to && !last) {
                return false;
            }
            boolean returnsAlone = firstBreak < to
                    && data[firstBreak] == '\r'
                    && (firstBreak + 1 == to || data[firstBreak + 1] != '\n');
            int at = end(data, from, to, (byte) (returnsAlone ? '\r' : '\n'));
            if (at < 0 && !last) {
                return false;
            }
            terminator = (byte) (returnsAlone && at == firstBreak ? '\r' : '\n');
            returns = terminator == '\r' || (at > from && data[at - 1] == '\r');
            return true;
        }

        private int end(byte[] data, int from, int to, byte wanted) {
            if (comment == 0 || data[from] != comment) {
                return tokenizer.endOfRecord(new Text(data).narrow(from, to), wanted);
            }
            int at = Words.find(data, from, to, Words.repeated(wanted), Words.repeated(wanted));
            return at < to ? at : -1;
        }

        private void normalize(byte[] data, boolean terminated) {
            if (terminated && terminator == '\n' && stop > start && data[stop - 1] == '\r') {
                stop--;
            }
            int kept = !detects ? stop : Words.find(data, start, stop, Words.repeated('\r'), Words.repeated('\r'));
            for (int at = kept; at < stop; at++) {
                if (data[at] != '\r' || terminator == '\r' || at + 1 == stop || data[at + 1] != '\n') {
                    data[kept++] = data[at] == terminator ? (byte) '\n' : data[at];
                }
            }
            stop = kept;
        }
    }
}
