package dev.vonk.functions.regex;

import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Searches with the JDK's matcher, which takes any pattern and any text.
final class JdkSearcher extends Searcher {
    private final Matcher matcher;
    private final Characters subject = new Characters();
    private @Nullable Openings openings;
    /// Whether the matcher has been given the text.
    private boolean begun;

    JdkSearcher(Pattern pattern) {
        matcher = pattern.matcher("");
    }

    void learnOpenings() {
        openings = Openings.of(matcher.pattern());
    }

    int groups() {
        return matcher.groupCount();
    }

    @Override
    void begin(Text searched, int from) {
        super.begin(searched, from);
        begun = false;
    }

    @Override
    boolean find() {
        boolean found = begun ? matcher.find() : findFirst();
        if (found) {
            start = subject.position(matcher.start());
            end = subject.position(matcher.end());
        }
        return found;
    }

    private boolean findFirst() {
        int first = openings == null ? end : openings.first(text, end);
        if (first < 0) {
            return false;
        }
        begun = true;
        // A pattern with openings looks at nothing before its match.
        return matcher.reset(subject.read(text, first)).find();
    }

    @Override
    int startOfGroup(int group) {
        return subject.position(Math.max(0, matcher.start(group)));
    }

    @Override
    int endOfGroup(int group) {
        return subject.position(Math.max(0, matcher.end(group)));
    }

    /// UTF-8 as the UTF-16 that the JDK searches, in arrays that serve row after row.
    private static final class Characters implements CharSequence {
        private char[] characters = new char[0];
        private int[] positions = new int[0];
        private boolean ascii;
        private int first;
        private int length;

        Characters read(Text text, int from) {
            if (characters.length <= text.length()) {
                characters = new char[TextWriter.checkedSize(text.length() * 3L / 2 + 1)];
            }
            first = from;
            length = 0;
            ascii = text.isAscii();
            if (ascii) {
                length = text.length() - from;
                for (int i = 0; i < length; i++) {
                    characters[i] = (char) text.at(from + i);
                }
                return this;
            }
            if (positions.length < characters.length) {
                positions = new int[characters.length];
            }
            for (int at = from; at < text.length(); at = text.next(at)) {
                positions[length] = at;
                positions[length + 1] = at;
                length += Character.toChars(text.codePoint(at), characters, length);
            }
            positions[length] = text.length();
            return this;
        }

        int position(int index) {
            return ascii ? first + index : positions[index];
        }

        @Override
        public int length() {
            return length;
        }

        @Override
        public char charAt(int index) {
            return characters[index];
        }

        @Override
        public String subSequence(int from, int to) {
            return new String(characters, from, to - from);
        }

        @Override
        public String toString() {
            return subSequence(0, length);
        }
    }
}
