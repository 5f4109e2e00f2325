package dev.vonk.syntax;

import dev.vonk.data.error.VonkException;
import dev.vonk.syntax.grammar.SqlLexer;
import dev.vonk.syntax.grammar.Tokens;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/// Text that holds several statements, with semicolons between them. `BEGIN ... END` is one statement.
public final class SqlScript {
    private SqlScript() {}

    /// Each statement is parsed only when asked for, so that those before a faulty one can run. Errors give their
    /// place in the whole script.
    public static List<Unparsed> statements(String script) {
        List<Token> tokens = Tokens.of(script);
        List<Unparsed> statements = new ArrayList<>();
        int start = 0;
        while (start < tokens.size()) {
            int length = length(tokens.subList(start, tokens.size()));
            if (length > 0) {
                statements.add(new Unparsed(tokens.subList(start, start + length)));
            }
            start += length + 1;
        }
        return statements;
    }

    /// Whether the text stops between statements, rather than inside a statement, a quote or a comment.
    public static boolean isComplete(String script) {
        List<Token> tokens = Tokens.of(script);
        int start = 0;
        while (start < tokens.size()) {
            start += length(tokens.subList(start, tokens.size())) + 1;
        }
        return start == tokens.size();
    }

    /// The number of tokens before the semicolon that ends the first statement. A faulty block takes all the rest
    /// but for a last semicolon, since nothing tells where it was meant to end.
    private static int length(List<Token> tokens) {
        int end = 0;
        if (ScriptParser.begins(tokens)) {
            Cursor cursor = new Cursor(tokens);
            try {
                var _ = new ScriptParser(cursor).script();
                end = cursor.position();
            } catch (VonkException _) {
                end = cursor.atEnd() ? tokens.size() : tokens.size() - 1;
            }
        }
        while (end < tokens.size() && tokens.get(end).getType() != SqlLexer.SEMICOLON) {
            end++;
        }
        return end;
    }
}
