package dev.vonk.functions.string;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.loop.Screen;
import dev.vonk.functions.row.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/// A LIKE pattern, read once. Each common form has a class of its own, and so a loop of its own.
sealed interface LikePattern {
    boolean matches(Text text);

    static LikePattern of(Site site) {
        return parse(site.constant(1).toString(), site.constant(2).toString().charAt(0));
    }

    static LikePattern parse(String pattern, char escape) {
        List<Piece> pieces = new ArrayList<>();
        List<Text> runs = new ArrayList<>();
        StringBuilder run = new StringBuilder();
        for (int i = 0; i <= pattern.length(); i++) {
            // The end closes the last piece as a `%` would.
            char next = i < pattern.length() ? pattern.charAt(i) : '%';
            if (next == escape && i < pattern.length()) {
                run.append(escaped(pattern, ++i, escape));
            } else if (next == '%' || next == '_') {
                runs.add(Text.padded(run.toString()));
                run.setLength(0);
                if (next == '%') {
                    pieces.add(new Piece(runs.toArray(new Text[0])));
                    runs.clear();
                }
            } else {
                run.append(next);
            }
        }
        return simplest(pieces);
    }

    private static char escaped(String pattern, int at, char escape) {
        if (at == pattern.length()) {
            throw VonkException.analysis(
                    "INVALID_FORMAT.ESC_AT_THE_END", "The pattern '" + pattern + "' ends with its escape character.");
        }
        char next = pattern.charAt(at);
        if (next != '%' && next != '_' && next != escape) {
            throw VonkException.analysis(
                    "INVALID_FORMAT.ESC_IN_THE_MIDDLE",
                    "In the pattern '" + pattern + "', the escape character stands before '" + next
                            + "', which needs none.");
        }
        return next;
    }

    private static LikePattern simplest(List<Piece> pieces) {
        Text head = pieces.getFirst().runs[0];
        Text tail = pieces.getLast().runs[0];
        Text[] middle = new Text[Math.max(0, pieces.size() - 2)];
        for (int i = 0; i < pieces.size(); i++) {
            if (pieces.get(i).runs.length > 1 || pieces.size() == 1) {
                return new General(pieces);
            } else if (i > 0 && i <= middle.length) {
                middle[i - 1] = pieces.get(i).runs[0];
            }
        }
        if (middle.length == 0 && tail.length() == 0) {
            return new Prefix(head);
        } else if (middle.length == 0 && head.length() == 0) {
            return new Suffix(tail);
        }
        return head.length() + tail.length() == 0 ? new Contains(middle) : new General(pieces);
    }

    record Prefix(Text prefix) implements LikePattern {
        @Override
        public boolean matches(Text text) {
            return text.hasAt(0, prefix);
        }
    }

    record Suffix(Text suffix) implements LikePattern {
        @Override
        public boolean matches(Text text) {
            return text.hasAt(text.length() - suffix.length(), suffix);
        }
    }

    /// `%a%`, `%a%b%` and so on.
    record Contains(Text[] needles, Needle longest) implements LikePattern, Screen {
        Contains(Text[] needles) {
            this(needles, new Needle(Collections.max(List.of(needles), Comparator.comparingInt(Text::length))));
        }

        @Override
        public Selection candidates(BytesVector strings, Scratch scratch) {
            return longest.candidates(strings, scratch);
        }

        @Override
        public boolean matches(Text text) {
            int from = 0;
            for (Text needle : needles) {
                int found = text.indexOf(needle, from);
                if (found < 0) {
                    return false;
                }
                from = found + needle.length();
            }
            return true;
        }
    }

    /// What stands between two `%`: runs of plain text, with one `_` between each two.
    record Piece(Text[] runs) {
        /// Where a match from `start` ends, or -1.
        int endOfMatch(Text text, int start) {
            int at = start;
            for (int i = 0; i < runs.length; i++) {
                if (i > 0) {
                    at = at < text.length() ? text.next(at) : -1;
                }
                if (!text.hasAt(at, runs[i])) {
                    return -1;
                }
                at += runs[i].length();
            }
            return at;
        }

        /// Where the first match from `from` on ends, or -1.
        int find(Text text, int from, boolean mustEndText) {
            for (int at = text.indexOf(runs[0], from); at >= 0; at = text.indexOf(runs[0], text.next(at))) {
                int end = endOfMatch(text, at);
                if (mustEndText ? end == text.length() : end >= 0) {
                    return end;
                } else if (at == text.length()) {
                    break;
                }
            }
            return -1;
        }
    }

    /// Each piece takes the first place that it can, which leaves the most for the others: nothing backtracks.
    record General(List<Piece> pieces) implements LikePattern {
        @Override
        public boolean matches(Text text) {
            int at = pieces.getFirst().endOfMatch(text, 0);
            for (int i = 1; at >= 0 && i < pieces.size(); i++) {
                at = pieces.get(i).find(text, at, i == pieces.size() - 1);
            }
            return at == text.length();
        }
    }
}
