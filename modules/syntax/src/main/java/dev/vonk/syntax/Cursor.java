package dev.vonk.syntax;

import dev.vonk.data.error.Origin;
import dev.vonk.data.error.VonkException;
import dev.vonk.syntax.builder.NameBuilder;
import dev.vonk.syntax.grammar.SqlLexer;
import dev.vonk.syntax.grammar.Tokens;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/// A place in the tokens of a script. Words are known by their text, so those of scripts need not be keywords.
final class Cursor {
    private final List<Token> tokens;
    private int position;

    Cursor(List<Token> tokens) {
        this.tokens = tokens;
    }

    int position() {
        return position;
    }

    boolean atEnd() {
        return position == tokens.size();
    }

    /// In upper case, and empty past the end.
    String peek(int ahead) {
        return position + ahead < tokens.size() ? Tokens.upperCase(tokens.get(position + ahead)) : "";
    }

    /// Passes over `words` if they come next.
    boolean accept(String... words) {
        for (int i = 0; i < words.length; i++) {
            if (!peek(i).equals(words[i])) {
                return false;
            }
        }
        position += words.length;
        return true;
    }

    void expect(String... words) {
        for (String word : words) {
            if (!accept(word)) {
                throw unexpected(word);
            }
        }
    }

    Token take(int type, String what) {
        if (atEnd() || tokens.get(position).getType() != type) {
            throw unexpected(what);
        }
        return tokens.get(position++);
    }

    /// Names and the dots between them, in lower case.
    List<String> name() {
        List<String> parts = new ArrayList<>();
        do {
            if (atEnd() || !Tokens.isName(tokens.get(position))) {
                throw unexpected("a name");
            }
            parts.add(NameBuilder.unquote(Tokens.lowerCase(tokens.get(position++))));
        } while (accept("."));
        return parts;
    }

    /// Whether a name and then `word` come after the next `skipped` tokens.
    boolean isNameBefore(int skipped, String word) {
        int ahead = skipped + 1;
        while (peek(ahead).equals(".")) {
            ahead += 2;
        }
        return peek(ahead).equals(word) && Tokens.isName(tokens.get(position + skipped));
    }

    /// The tokens up to a semicolon, or to a `word` that is outside all parentheses and CASE expressions. There is
    /// at least one.
    List<Token> until(String word) {
        int start = position;
        int parentheses = 0;
        int cases = 0;
        for (String text = peek(0); !text.isEmpty() && !text.equals(";"); text = peek(0)) {
            boolean keyword = parentheses == 0
                    && (position == start || tokens.get(position - 1).getType() != SqlLexer.DOT);
            if (keyword && cases == 0 && text.equals(word)) {
                break;
            }
            parentheses += text.equals("(") ? 1 : text.equals(")") ? -1 : 0;
            cases += !keyword ? 0 : text.equals("CASE") ? 1 : text.equals("END") && cases > 0 ? -1 : 0;
            position++;
        }
        if (position == start) {
            throw unexpected(word.equals(";") ? "a statement" : "something before " + word);
        }
        return tokens.subList(start, position);
    }

    /// An error at the token that was passed last.
    VonkException error(String condition, String reason) {
        Token token = tokens.get(Math.max(0, position - 1));
        return VonkException.parse(condition, reason).at(Tokens.origin(token, token));
    }

    VonkException unexpected(String expected) {
        Token token = atEnd() ? tokens.getLast() : tokens.get(position);
        Origin place = Tokens.origin(token, token);
        return VonkException.parse(
                        "PARSE_SYNTAX_ERROR",
                        (atEnd() ? "Syntax error: the script ends too soon" : "Syntax error in the script")
                                + " (expected " + expected + ").")
                .at(place);
    }
}
