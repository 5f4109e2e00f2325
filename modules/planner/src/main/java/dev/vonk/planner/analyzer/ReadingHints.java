package dev.vonk.planner.analyzer;

import java.util.List;

/// Names the option that was probably missing when columns came out of a file as nonsense.
final class ReadingHints {
    private ReadingHints() {}

    /// A sentence with a leading space, or nothing.
    static String forMissing(String wanted, List<String> columns) {
        for (String column : columns) {
            for (String separator : List.of(";", "\t", "|", ",")) {
                List<String> pieces = List.of(column.split("\\Q" + separator + "\\E", -1));
                if (pieces.size() > 1
                        && pieces.stream().anyMatch(piece -> bare(piece).equalsIgnoreCase(wanted))) {
                    return " If that column is a whole line of a CSV file, read the file with the option sep set to '"
                            + separator.replace("\t", "\\t") + "'.";
                }
            }
            if (column.matches("sep=.?")) {
                return " The first line of the CSV file only names its separator: remove that line, and set the option sep.";
            } else if (!column.equals(column.strip()) && bare(column).equalsIgnoreCase(wanted)) {
                return " To drop the blanks around a CSV file's names, set the options ignoreLeadingWhiteSpace and"
                        + " ignoreTrailingWhiteSpace.";
            } else if (column.contains("\uFFFD") || column.contains("\0")) {
                return " A name has bytes that are not UTF-8: read the file with the option encoding, such as windows-1252.";
            }
        }
        if (columns.contains("_c0") && !wanted.matches("_c\\d+")) {
            return " If a CSV file starts with the names of its columns, read it with the option header"
                    + (columns.contains("_c1") ? "." : ", and with sep if no commas separate them.");
        }
        if (columns.contains("_c1") && !columns.contains("_c0")) {
            return " A CSV file's header must be its first line: the option comment passes over lines above it.";
        }
        return columns.contains("_corrupt_record")
                ? " Some records could not be parsed, and the mode FAILFAST says why. If a JSON document spans several"
                        + " lines, read it with the option multiLine."
                : "";
    }

    private static String bare(String name) {
        return name.replace("\"", "").strip();
    }
}
