package dev.vonk.syntax.builder;

import dev.vonk.data.Setting;
import dev.vonk.syntax.Expr.Literal;
import dev.vonk.syntax.grammar.SqlGrammar.StringContext;
import dev.vonk.syntax.grammar.Substitute;
import org.antlr.v4.runtime.tree.TerminalNode;

/// The text that string literals stand for.
final class Strings {
    private Strings() {}

    static String text(StringContext string) {
        StringBuilder text = new StringBuilder();
        for (TerminalNode piece : string.STRING_LITERAL()) {
            text.append(
                    piece.getSymbol() instanceof Substitute bound && bound.value() instanceof Literal literal
                            ? literal.value()
                            : unquote(piece.getText()));
        }
        return text.toString();
    }

    static String unquote(String literal) {
        char quote = literal.charAt(0);
        if (quote == 'r' || quote == 'R') {
            return literal.substring(2, literal.length() - 1);
        }
        String body = literal.substring(1, literal.length() - 1);
        StringBuilder text = new StringBuilder(body.length());
        int next = 0;
        while (next < body.length()) {
            char character = body.charAt(next++);
            if (character == '\\') {
                next += appendEscape(body, next, text);
            } else if (character == quote && Dialect.get(Setting.CONSECUTIVE_STRINGS)) {
                next++;
            } else {
                text.append(character);
                // Inside the literal, its own quote comes doubled.
                next += character == quote ? 1 : 0;
            }
        }
        return text.toString();
    }

    /// Appends what the escape at `start`, just after a backslash, stands for, and returns its length.
    private static int appendEscape(String body, int start, StringBuilder text) {
        char first = body.charAt(start);
        if (first == 'u' || first == 'U') {
            int digits = first == 'u' ? 4 : 8;
            long codePoint = number(body, start + 1, digits, 16);
            if (codePoint >= 0 && codePoint <= Character.MAX_CODE_POINT) {
                text.appendCodePoint((int) codePoint);
                return 1 + digits;
            }
        }
        long octal = first == '0' || first == '1' ? number(body, start, 3, 8) : -1;
        if (octal >= 0) {
            text.append((char) octal);
            return 3;
        }
        switch (first) {
            case '0' -> text.append('\0');
            case 'b' -> text.append('\b');
            case 'n' -> text.append('\n');
            case 'r' -> text.append('\r');
            case 't' -> text.append('\t');
            case 'Z' -> text.append('\032');
            // These keep their backslash, for LIKE.
            case '%', '_' -> text.append('\\').append(first);
            default -> text.append(first);
        }
        return 1;
    }

    /// The number of exactly so many digits at `start`, or -1 if there is none.
    private static long number(String body, int start, int digits, int radix) {
        long value = 0;
        for (int i = start; i < start + digits; i++) {
            int digit = i < body.length() && body.charAt(i) < 128 ? Character.digit(body.charAt(i), radix) : -1;
            if (digit < 0) {
                return -1;
            }
            value = value * radix + digit;
        }
        return value;
    }
}
