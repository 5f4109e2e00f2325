package dev.vonk.syntax;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.Origin;
import dev.vonk.data.error.VonkException;
import dev.vonk.syntax.grammar.SqlLexer;
import dev.vonk.syntax.grammar.Tokens;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/// A statement that is parsed only when its turn comes, since those before it may change what it means.
public final class Unparsed {
    private static final Pattern SETTING = Pattern.compile("\\$\\{(?:(\\w+?):)?(\\S+?)}");

    private final List<Token> tokens;

    Unparsed(List<Token> tokens) {
        this.tokens = tokens;
    }

    public static Unparsed of(String sql) {
        return new Unparsed(Tokens.of(sql));
    }

    public Statement parse(Bindings bindings) {
        return SqlParser.statement(tokens, bindings);
    }

    /// With the value of a setting in place of each `${key}`. As in Spark, this works on the text, inside strings
    /// too, and a key that is not set stands for nothing.
    public Unparsed withSettings(Settings settings) {
        Origin place = origin();
        if (place == null
                || place.sql().indexOf("${", place.start(), place.end()) < 0
                || !settings.get(Setting.SUBSTITUTE_SETTINGS)) {
            return this;
        }
        return of(SETTING.matcher(place.sql().substring(place.start(), place.end()))
                .replaceAll(match -> Matcher.quoteReplacement(
                        switch (match.group(1)) {
                            case "env", "system" ->
                                throw VonkException.unsupported("${" + match.group(1) + ":...} in SQL");
                            case null -> value(match.group(2), settings);
                            case "hivevar", "hiveconf", "spark", "sparkconf" -> value(match.group(2), settings);
                            default -> match.group();
                        })));
    }

    /// Whether it holds an IDENTIFIER clause, and so may parse differently each time.
    public boolean computesNames() {
        return tokens.stream().anyMatch(token -> token.getType() == SqlLexer.IDENTIFIER);
    }

    public boolean needsNamedArguments() {
        return Markers.areNamed(tokens);
    }

    public @Nullable Origin origin() {
        return tokens.isEmpty() ? null : Tokens.origin(tokens.getFirst(), tokens.getLast());
    }

    private static String value(String key, Settings settings) {
        return settings.lookUp("hivevar:" + key).or(() -> settings.lookUp(key)).orElse("");
    }
}
