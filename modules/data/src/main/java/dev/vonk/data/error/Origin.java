package dev.vonk.data.error;

import dev.vonk.data.SecretText;

/// A stretch of SQL text, from `start` up to but not including `end`, counted in UTF-16 units.
public record Origin(String sql, int start, int end) {
    private static final int CONTEXT = 60;

    /// The same stretch, with stars for what may be a password in an option or a URL.
    Origin withoutSecrets() {
        return new Origin(SecretText.mask(sql, secret -> "*".repeat(secret.length())), start, end);
    }

    /// Counted from 1.
    public int line() {
        return 1 + (int) sql.chars().limit(start).filter(c -> c == '\n').count();
    }

    /// Counted from 1.
    public int column() {
        return 1 + sql.codePointCount(lineStart(), start);
    }

    /// The line and column, then the line itself with the stretch marked beneath it.
    public String describe() {
        int lineEnd = sql.indexOf('\n', start) < 0 ? sql.length() : sql.indexOf('\n', start);
        int from = Math.max(lineStart(), start - CONTEXT);
        int to = Math.min(lineEnd, start + CONTEXT);
        return "At line " + line() + ", column " + column() + ":\n"
                + sql.substring(from, to).replace('\t', ' ').stripTrailing() + "\n"
                + " ".repeat(sql.codePointCount(from, start)) + "^".repeat(Math.max(1, Math.min(end, to) - start));
    }

    private int lineStart() {
        return sql.lastIndexOf('\n', start - 1) + 1;
    }
}
