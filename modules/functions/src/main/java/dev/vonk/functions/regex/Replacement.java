package dev.vonk.functions.regex;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// What takes the place of a match, in Java's notation: `$1` and `${name}` are groups, and `\` escapes.
///
/// @param runs the plain text before each group, and after the last
record Replacement(Regex regex, Text[] runs, int[] groups) {
    static Replacement parse(String written, Regex regex) {
        List<Text> runs = new ArrayList<>();
        IntStream.Builder groups = IntStream.builder();
        StringBuilder run = new StringBuilder();
        int at = 0;
        while (at < written.length()) {
            char next = written.charAt(at++);
            if (next != '$' && next != '\\') {
                run.append(next);
                continue;
            } else if (at == written.length()) {
                throw invalid(written);
            } else if (next == '\\') {
                run.append(written.charAt(at++));
                continue;
            }
            int group;
            if (written.charAt(at) == '{') {
                int close = written.indexOf('}', at);
                group = close < 0
                        ? -1
                        : regex.pattern().namedGroups().getOrDefault(written.substring(at + 1, close), -1);
                at = close + 1;
            } else {
                // Further digits count for as long as there is such a group.
                group = digit(written, at++);
                while (group >= 0 && digit(written, at) >= 0 && 10 * group + digit(written, at) <= regex.groups()) {
                    group = 10 * group + digit(written, at++);
                }
            }
            if (group < 0 || group > regex.groups()) {
                throw invalid(written);
            }
            groups.add(group);
            runs.add(Text.padded(run.toString()));
            run.setLength(0);
        }
        runs.add(Text.padded(run.toString()));
        return new Replacement(regex, runs.toArray(Text[]::new), groups.build().toArray());
    }

    /// Writes the replacement for the match that the regex has just found in `text`.
    void write(TextWriter out, Text text) {
        for (int i = 0; i < groups.length; i++) {
            out.append(runs[i]).append(text, regex.start(groups[i]), regex.end(groups[i]));
        }
        out.append(runs[groups.length]);
    }

    private static int digit(String text, int at) {
        return at < text.length() && text.charAt(at) <= '9' ? Character.digit(text.charAt(at), 10) : -1;
    }

    private static VonkException invalid(String written) {
        return new VonkException(
                Kind.RUNTIME,
                "INVALID_REGEXP_REPLACE",
                "In the replacement '" + written
                        + "', each `$` must name a group of the pattern, and each `\\` must stand before a character.");
    }
}
