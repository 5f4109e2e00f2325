package dev.vonk.functions.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.functions.row.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.junit.jupiter.api.Test;

class BacktrackerTest {
    private static final String[] ATOMS = ("a a a b b B 1 _ é 😀 . . ] \\. \\n \\r \\s \\S \\d \\w \\W \\x61 \\u00e9"
                    + " \\p{L} [ab] [^a] [^\\n] [a-cé] [^é] [\\w&&[^a]] [a-z&&b] [^\\W1] [$^]")
            .split(" ", -1);
    private static final String[] ANCHORS = {"^", "$", "$", "\\A", "\\z", "\\Z", "\\b", "\\B"};
    private static final String[] TIMES = {"*", "+", "?", "?", "{2}", "{0,2}", "{1,3}", "{2,}", "{0}"};
    private static final String[] CHARACTERS = {
        "a", "a", "a", "b", "b", "B", "1", " ", ".", "\n", "\r", "é", "😀", "中", "\u0085", "\u2028"
    };

    private final Random random = new Random(1);

    private String oneOf(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String pattern(int depth) {
        StringBuilder pattern = new StringBuilder();
        for (int left = random.nextInt(5 - depth); left >= 0; left--) {
            int kind = random.nextInt(12);
            if (kind < 2) {
                pattern.append(kind == 0 ? "|" : oneOf(ANCHORS));
                continue;
            }
            pattern.append(kind < 5 && depth < 3 ? oneOf("(", "(", "(?:") + pattern(depth + 1) + ")" : oneOf(ATOMS));
            pattern.append(random.nextBoolean() ? "" : oneOf(TIMES) + oneOf("", "", "?", "+"));
        }
        return pattern.toString();
    }

    /// A window with other bytes around it, or at the end of its array.
    private Text text() {
        StringBuilder text = new StringBuilder("a");
        int kinds = random.nextInt(3, CHARACTERS.length + 1);
        random.ints(random.nextInt(14), 0, kinds).forEach(each -> text.append(CHARACTERS[each]));
        String after = oneOf("", "abababababab");
        byte[] data = (text + after).getBytes(UTF_8);
        return new Text(data).narrow(1, data.length - after.length());
    }

    private static List<String> matches(Searcher searcher, int groups, Text text, int from) {
        List<String> found = new ArrayList<>();
        for (searcher.begin(text, from); searcher.find(); ) {
            found.add(searcher.start + ".." + searcher.end);
            for (int group = 1; group <= groups; group++) {
                int start = searcher.startOfGroup(group);
                int end = searcher.endOfGroup(group);
                found.add(start == end ? "" : start + ".." + end);
            }
        }
        return found;
    }

    @Test
    void findsWhatTheJdkFinds() {
        int compared = 0;
        for (int round = 0; round < 8000; round++) {
            String written = oneOf("", "", "", "(?i)", "(?s)") + pattern(random.nextInt(3));
            int flags = random.nextInt(10) == 0 ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE : 0;
            Pattern pattern = Pattern.compile(written, flags);
            Backtracker ours = Backtracker.of(pattern);
            JdkSearcher jdk = new JdkSearcher(pattern);
            for (int i = 0; ours != null && i < 30; i++) {
                Text text = text();
                int from = text.skip(0, random.nextInt(-6, 3));
                if (ours.takes(text)) {
                    compared++;
                    assertThat(matches(ours, jdk.groups(), text, from))
                            .as("/%s/ with flags %d in '%s' from %d", written, flags, text, from)
                            .isEqualTo(matches(jdk, jdk.groups(), text, from));
                }
            }
        }
        assertThat(compared).isGreaterThan(50_000);
    }

    @Test
    void readsOddSyntaxAsTheJdkDoesOrNotAtAll() {
        String signs = "ab1,[]^-\\(){}?*+|.$&:<>QE";
        int compared = 0;
        for (int round = 0; round < 20_000; round++) {
            String written = draw(signs, random.nextInt(1, 8));
            Pattern pattern;
            try {
                pattern = Pattern.compile(written);
            } catch (PatternSyntaxException _) {
                continue;
            }
            Backtracker ours = Backtracker.of(pattern);
            JdkSearcher jdk = new JdkSearcher(pattern);
            if (ours != null) {
                compared++;
                Text text = new Text(draw(written, 40).getBytes(UTF_8));
                assertThat(matches(ours, jdk.groups(), text, 0))
                        .as("/%s/ in '%s'", written, text)
                        .isEqualTo(matches(jdk, jdk.groups(), text, 0));
            }
        }
        assertThat(compared).isGreaterThan(2000);
    }

    private String draw(String characters, int length) {
        StringBuilder drawn = new StringBuilder();
        random.ints(length, 0, characters.length()).forEach(each -> drawn.append(characters.charAt(each)));
        return drawn.toString();
    }

    @Test
    void leavesBrokenTextToTheJdk() {
        assertThat(Backtracker.of(Pattern.compile("a.")).takes(new Text(new byte[] {'a', (byte) 0xC3, 'a'})))
                .isFalse();
    }
}
