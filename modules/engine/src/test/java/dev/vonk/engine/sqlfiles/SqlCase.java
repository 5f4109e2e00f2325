package dev.vonk.engine.sqlfiles;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// One statement of a SQL test file, and the lines under it. `docs/testing.md` describes the format.
record SqlCase(int line, String sql, List<String> expected) {
    static final String HEADER = "= ";
    static final String ROW = "| ";
    static final String ORDERED_ROW = "> ";
    static final String ERROR = "! ";

    static List<SqlCase> parse(List<String> lines) {
        List<SqlCase> cases = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            if (Stream.of(HEADER, ROW, ORDERED_ROW, ERROR).anyMatch(line::startsWith)) {
                cases.getLast().expected.add(line);
            } else if (!line.isEmpty() && !line.startsWith("--")) {
                int first = i;
                while (!lines.get(i).endsWith(";")) {
                    if (++i == lines.size()) {
                        throw new IllegalArgumentException("The statement at line " + (first + 1) + " has no end.");
                    }
                }
                String text = String.join("\n", lines.subList(first, i + 1));
                cases.add(new SqlCase(first + 1, text.substring(0, text.length() - 1), new ArrayList<>()));
            }
        }
        return cases;
    }

    /// Whether `actual`, whose rows are all marked as ordered, is the expected outcome.
    boolean accepts(List<String> actual) {
        if (expected.stream().noneMatch(line -> line.startsWith(ROW))) {
            return expected.equals(actual);
        }
        return withoutOrder(expected).equals(withoutOrder(actual));
    }

    private static List<String> withoutOrder(List<String> lines) {
        return lines.stream()
                .map(line -> line.startsWith(ORDERED_ROW) ? ROW + line.substring(ORDERED_ROW.length()) : line)
                .sorted()
                .toList();
    }
}
