package dev.vonk.engine;

import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Limit;
import dev.vonk.plan.logical.LogicalPlan.Project;
import java.util.ArrayList;
import java.util.List;

/// Lays out the first rows of a query as `df.show` does in Spark, to the character.
final class Show {
    private static final int NARROWEST_COLUMN = 3;
    private static final String CONTROLS = "\n\r\t\f\b\u000B\u0007";
    private static final String CONTROL_LETTERS = "nrtfbva";
    /// Pairs of first and last characters that a terminal draws two cells wide.
    private static final String WIDE_RANGES =
            "\u1100\u115F\u2E80\uA4CF\uAC00\uD7A3\uF900\uFAFF\uFE10\uFE19\uFE30\uFE6F\uFF00\uFF60\uFFE0\uFFE6";

    private Show() {}

    static String of(Session session, LogicalPlan plan, int rowCount, int truncate, boolean vertical, Job job) {
        int shown = Math.max(0, rowCount);
        List<List<String>> rows = cells(session, plan, shown + 1L, truncate, job);
        boolean more = rows.size() > shown;
        rows = rows.subList(0, Math.min(shown, rows.size()));
        List<String> names =
                plan.output().stream().map(column -> escape(column.name())).toList();
        String text = vertical ? records(names, rows) : table(names, rows, truncate > 0);
        if (vertical && rows.isEmpty()) {
            return "(0 rows)";
        }
        return more ? text + footer(shown) : text;
    }

    static String html(Session session, LogicalPlan plan, int rowCount, int truncate, Job job) {
        int shown = Math.max(0, rowCount);
        List<List<String>> rows = cells(session, plan, shown + 1L, truncate, job);
        StringBuilder html = new StringBuilder("<table border='1'>\n")
                .append(htmlRow("th", plan.schema().names()));
        rows.stream().limit(shown).forEach(row -> html.append(htmlRow("td", row)));
        return html.append("</table>\n")
                .append(rows.size() > shown ? footer(shown) + "\n" : "")
                .toString();
    }

    private static String htmlRow(String tag, List<String> cells) {
        StringBuilder row = new StringBuilder("<tr>");
        for (String cell : cells) {
            String text = cell.replace("&", "&amp;")
                    .replace("<", "&lt;")
                    .replace(">", "&gt;")
                    .replace("\"", "&quot;");
            row.append('<')
                    .append(tag)
                    .append('>')
                    .append(text)
                    .append("</")
                    .append(tag)
                    .append('>');
        }
        return row.append("</tr>\n").toString();
    }

    private static String footer(int shown) {
        return "only showing top " + shown + (shown == 1 ? " row" : " rows");
    }

    private static List<List<String>> cells(Session session, LogicalPlan plan, long limit, int truncate, Job job) {
        List<Assignment> asText = new ArrayList<>();
        for (Column column : plan.output()) {
            Expression text = Functions.bind("to_pretty_string", List.of(column), Mode.of(session.settings()));
            asText.add(new Assignment(Column.fresh(column.name(), text), text));
        }
        try (Result result = session.execute(new Project(new Limit(plan, 0, limit), asText), job)) {
            return result.collect().stream()
                    .map(row -> row.stream()
                            .map(cell -> cut(escape(String.valueOf(cell)), truncate))
                            .toList())
                    .toList();
        }
    }

    private static String escape(String cell) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < cell.length(); i++) {
            int control = CONTROLS.indexOf(cell.charAt(i));
            escaped.append(control < 0 ? "" : "\\")
                    .append(control < 0 ? cell.charAt(i) : CONTROL_LETTERS.charAt(control));
        }
        return escaped.toString();
    }

    private static String cut(String cell, int length) {
        if (length <= 0 || cell.length() <= length) {
            return cell;
        }
        return length < 4 ? cell.substring(0, length) : cell.substring(0, length - 3) + "...";
    }

    private static String table(List<String> names, List<List<String>> rows, boolean alignRight) {
        int[] widths = new int[names.size()];
        List<String> dashes = new ArrayList<>();
        for (int i = 0; i < widths.length; i++) {
            widths[i] = Math.max(NARROWEST_COLUMN, width(names.get(i)));
            for (List<String> row : rows) {
                widths[i] = Math.max(widths[i], width(row.get(i)));
            }
            dashes.add("-".repeat(widths[i]));
        }
        String rule = "+" + String.join("+", dashes) + "+\n";
        StringBuilder text =
                new StringBuilder(rule).append(line(names, widths, alignRight)).append(rule);
        rows.forEach(row -> text.append(line(row, widths, alignRight)));
        return text.append(rule).toString();
    }

    private static String line(List<String> cells, int[] widths, boolean alignRight) {
        List<String> padded = new ArrayList<>();
        for (int i = 0; i < widths.length; i++) {
            padded.add(pad(cells.get(i), widths[i], alignRight));
        }
        return "|" + String.join("|", padded) + "|\n";
    }

    private static String records(List<String> names, List<List<String>> rows) {
        int nameWidth = widest(names);
        int valueWidth = widest(rows.stream().flatMap(List::stream).toList());
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < rows.size(); row++) {
            String title = "-RECORD " + row;
            text.append(title)
                    .append("-".repeat(Math.max(0, nameWidth + valueWidth + 5 - title.length())))
                    .append('\n');
            for (int i = 0; i < names.size(); i++) {
                text.append(' ')
                        .append(pad(names.get(i), nameWidth, false))
                        .append(" | ")
                        .append(pad(rows.get(row).get(i), valueWidth, false))
                        .append(" \n");
            }
        }
        return text.toString();
    }

    private static int widest(List<String> cells) {
        return cells.stream().mapToInt(Show::width).reduce(NARROWEST_COLUMN, Math::max);
    }

    private static String pad(String cell, int width, boolean alignRight) {
        String spaces = " ".repeat(width - width(cell));
        return alignRight ? spaces + cell : cell + spaces;
    }

    private static int width(String cell) {
        int width = cell.length();
        for (int i = 0; i < cell.length(); i++) {
            for (int range = 0;
                    range < WIDE_RANGES.length() && cell.charAt(i) >= WIDE_RANGES.charAt(range);
                    range += 2) {
                width += cell.charAt(i) <= WIDE_RANGES.charAt(range + 1) ? 1 : 0;
            }
        }
        return width;
    }
}
