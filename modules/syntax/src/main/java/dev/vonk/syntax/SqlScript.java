package dev.vonk.syntax;

import dev.vonk.syntax.grammar.SqlLexer;
import dev.vonk.syntax.grammar.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.antlr.v4.runtime.Token;

/// Text that holds several statements, with semicolons between them.
public final class SqlScript {
    private SqlScript() {}

    /// Each statement is parsed only when asked for, so that those before a faulty one can run. Errors give their
    /// place in the whole script.
    public static List<Supplier<Statement>> statements(String script) {
        List<Token> tokens = Tokens.of(script);
        List<Supplier<Statement>> statements = new ArrayList<>();
        int start = 0;
        for (int end = 0; end <= tokens.size(); end++) {
            if (end == tokens.size() || tokens.get(end).getType() == SqlLexer.SEMICOLON) {
                List<Token> statement = tokens.subList(start, end);
                if (!statement.isEmpty()) {
                    statements.add(() -> SqlParser.statement(statement));
                }
                start = end + 1;
            }
        }
        return statements;
    }

    /// Whether the text stops between statements, rather than inside a statement, a quote or a comment.
    public static boolean isComplete(String script) {
        List<Token> tokens = Tokens.of(script);
        return tokens.isEmpty() || tokens.getLast().getType() == SqlLexer.SEMICOLON;
    }
}
