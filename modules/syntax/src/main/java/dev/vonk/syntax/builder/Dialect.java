package dev.vonk.syntax.builder;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.type.Names;
import dev.vonk.syntax.grammar.SqlLexer;
import java.util.List;
import java.util.function.Supplier;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/// The settings of the session whose SQL this thread is parsing. A few of them change what the text means.
public final class Dialect {
    private static final ScopedValue<Settings> SETTINGS = ScopedValue.newInstance();

    private Dialect() {}

    public static <T extends @Nullable Object> T under(Settings settings, Supplier<T> work) {
        return ScopedValue.where(SETTINGS, settings).call(work::get);
    }

    /// Some settings give tokens another meaning, so that the grammar need not know them.
    public static List<Token> reread(List<Token> tokens) {

        boolean quotedNames = get(Setting.DOUBLE_QUOTED_NAMES) && get(Setting.ANSI);
        boolean inTurn = get(Setting.SET_OPERATIONS_IN_TURN);
        boolean bangIsNot = get(Setting.BANG_IS_NOT);
        if (!quotedNames && !inTurn && !bangIsNot) {
            return tokens;
        }
        return tokens.stream()
                .map(token -> {
                    String text = token.getText();
                    if (quotedNames && token.getType() == SqlLexer.STRING_LITERAL && text.startsWith("\"")) {
                        String name = text.substring(1, text.length() - 1).replace("\"\"", "\"");
                        return as(token, SqlLexer.QUOTED_NAME, Names.quote(name));
                    }
                    if (bangIsNot && token.getType() == SqlLexer.BANG) {
                        return as(token, SqlLexer.NOT, text);
                    }
                    // Its text still says which operator it is.
                    return inTurn && token.getType() == SqlLexer.INTERSECT ? as(token, SqlLexer.UNION, text) : token;
                })
                .toList();
    }

    private static Token as(Token token, int type, String text) {
        CommonToken changed = new CommonToken(token);
        changed.setType(type);
        changed.setText(text);
        return changed;
    }

    static <T> T get(Setting<T> setting) {
        return SETTINGS.orElse(Settings.DEFAULTS).get(setting);
    }
}
