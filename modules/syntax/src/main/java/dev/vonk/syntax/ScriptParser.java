package dev.vonk.syntax;

import dev.vonk.data.error.VonkException;
import dev.vonk.syntax.ProceduralCommand.RunScript;
import dev.vonk.syntax.Step.Block;
import dev.vonk.syntax.Step.Branch;
import dev.vonk.syntax.Step.Choice;
import dev.vonk.syntax.Step.For;
import dev.vonk.syntax.Step.Handler;
import dev.vonk.syntax.Step.Jump;
import dev.vonk.syntax.Step.Loop;
import dev.vonk.syntax.Step.Plain;
import dev.vonk.syntax.grammar.SqlLexer;
import dev.vonk.syntax.grammar.Substitute;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/// Reads the control flow of `BEGIN ... END`. The statements and conditions inside stay [Unparsed], since an
/// IDENTIFIER clause in one may use a local variable. That is why this is not a part of the grammar.
final class ScriptParser {
    private static final Set<String> LIST_ENDS = Set.of("END", "ELSE", "ELSEIF", "WHEN", "UNTIL", "");

    private enum Named {
        BLOCK,
        LOOP,
        ROW
    }

    private final Cursor cursor;
    private final HandlerParser handlers;
    private final List<Unparsed> statements = new ArrayList<>();
    private final Map<String, Named> labels = new HashMap<>();

    ScriptParser(Cursor cursor) {
        this.cursor = cursor;
        this.handlers = new HandlerParser(cursor);
    }

    static boolean begins(List<Token> tokens) {
        int word = tokens.size() > 2 && tokens.get(1).getType() == SqlLexer.COLON ? 2 : 0;
        return !tokens.isEmpty() && tokens.get(word).getText().equalsIgnoreCase("BEGIN");
    }

    static RunScript parse(List<Token> tokens) {
        Cursor cursor = new Cursor(tokens);
        RunScript script = new ScriptParser(cursor).script();
        while (!cursor.atEnd()) {
            cursor.expect(";");
        }
        return script;
    }

    /// Leaves the cursor after the last END.
    RunScript script() {
        return new RunScript((Block) step(), List.copyOf(statements));
    }

    private Step step() {
        String label = cursor.isNameBefore(0, ":") ? define(":") : null;
        Step step = compound(label);
        if (step == null && label != null) {
            throw cursor.unexpected("BEGIN, WHILE, REPEAT, LOOP or FOR");
        } else if (step == null) {
            return unlabelled();
        }
        if (!cursor.peek(0).equals(";") && !cursor.atEnd()) {
            List<String> end = cursor.name();
            if (!end.equals(label == null ? List.of() : List.of(label))) {
                throw label == null
                        ? cursor.error(
                                "END_LABEL_WITHOUT_BEGIN_LABEL", "This END has a label, and its beginning has none.")
                        : cursor.error("LABELS_MISMATCH", "This END belongs to the label " + label + ".");
            }
        }
        labels.remove(label);
        return step;
    }

    /// A step that can have a label, if one comes next.
    private @Nullable Step compound(@Nullable String label) {
        if (cursor.accept("BEGIN")) {
            if (label != null) {
                labels.put(label, Named.BLOCK);
            }
            return block(label);
        } else if (cursor.accept("WHILE")) {
            return new Loop(label, value("DO"), stepsOf("WHILE"), null);
        } else if (cursor.accept("LOOP")) {
            return new Loop(label, null, stepsOf("LOOP"), null);
        } else if (cursor.accept("REPEAT")) {
            List<Step> steps = steps();
            cursor.expect("UNTIL");
            Unparsed until = value("END");
            cursor.expect("REPEAT");
            return new Loop(label, null, steps, until);
        } else if (cursor.accept("FOR")) {
            String row = cursor.isNameBefore(0, "AS") ? define("AS") : null;
            if (row != null) {
                labels.put(row, Named.ROW);
            }
            Unparsed query = statement(cursor.until("DO"));
            cursor.expect("DO");
            For loop = new For(label, row, query, stepsOf("FOR"));
            labels.remove(row);
            return loop;
        }
        return null;
    }

    private Step unlabelled() {
        if (cursor.accept("IF")) {
            return choice(null, "ELSEIF", "IF");
        } else if (cursor.accept("CASE")) {
            return choice(cursor.accept("WHEN") ? null : value("WHEN"), "WHEN", "CASE");
        } else if (cursor.accept("LEAVE")) {
            return jump(false);
        } else if (cursor.accept("ITERATE")) {
            return jump(true);
        } else if (cursor.peek(0).equals("DECLARE")) {
            throw misplacedDeclaration("NOT_ALLOWED_IN_SCOPE");
        } else if (cursor.accept("DROP", "TEMPORARY", "VAR") || cursor.accept("DROP", "TEMPORARY", "VARIABLE")) {
            throw cursor.error(
                    "UNSUPPORTED_FEATURE.SQL_SCRIPTING_DROP_TEMPORARY_VARIABLE",
                    "A script can drop a variable only through EXECUTE IMMEDIATE.");
        }
        boolean assigns = cursor.peek(0).equals("SET")
                && (cursor.isNameBefore(1, "=")
                        || cursor.peek(1).equals("(")
                        || cursor.peek(1).equals("IDENTIFIER"));
        List<Token> tokens = new ArrayList<>(cursor.until(";"));
        if (assigns) {
            tokens.add(1, beside(SqlLexer.VAR, "VAR", tokens.getFirst()));
        }
        return new Plain(statement(tokens));
    }

    private Block block(@Nullable String label) {
        if (cursor.accept("ATOMIC")) {
            throw VonkException.unsupported("BEGIN ATOMIC");
        }
        var _ = cursor.accept("NOT", "ATOMIC");
        List<Unparsed> declarations = new ArrayList<>();
        List<Handler> declared = new ArrayList<>();
        List<Step> steps = new ArrayList<>();
        handlers.enterBlock();
        while (atStep()) {
            if (!cursor.peek(0).equals("DECLARE")) {
                steps.add(step());
            } else if (!steps.isEmpty() || (!declared.isEmpty() && !handlers.atHandler())) {
                throw misplacedDeclaration("ONLY_AT_BEGINNING");
            } else if (handlers.atHandler()) {
                declared.add(handlers.handler(declared, this::step));
            } else if (handlers.atCondition()) {
                handlers.condition();
            } else {
                declarations.add(statement(cursor.until(";")));
            }
            cursor.expect(";");
        }
        handlers.leaveBlock();
        cursor.expect("END");
        return new Block(label, List.copyOf(declarations), List.copyOf(declared), List.copyOf(steps));
    }

    private Choice choice(@Nullable Unparsed operand, String nextBranch, String kind) {
        List<Branch> branches = new ArrayList<>();
        do {
            branches.add(new Branch(value("THEN"), steps()));
        } while (cursor.accept(nextBranch));
        List<Step> otherwise = cursor.accept("ELSE") ? steps() : List.of();
        cursor.expect("END", kind);
        return new Choice(operand, List.copyOf(branches), otherwise);
    }

    private Jump jump(boolean iterates) {
        String label = label();
        Named target = labels.get(label);
        if (target == null || target == Named.ROW) {
            throw cursor.error(
                    "INVALID_LABEL_USAGE.DOES_NOT_EXIST", "Nothing around this place has the label " + label + ".");
        } else if (iterates && target == Named.BLOCK) {
            throw cursor.error(
                    "INVALID_LABEL_USAGE.ITERATE_IN_COMPOUND", "ITERATE needs a loop, and " + label + " is a block.");
        }
        return new Jump(label, iterates);
    }

    /// The body of a loop, with its END.
    private List<Step> stepsOf(String kind) {
        List<Step> steps = steps();
        cursor.expect("END", kind);
        return steps;
    }

    private List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        while (atStep()) {
            steps.add(step());
            cursor.expect(";");
        }
        if (steps.isEmpty()) {
            throw cursor.unexpected("a statement");
        }
        return List.copyOf(steps);
    }

    /// A word that would end the list may be the label of one more step.
    private boolean atStep() {
        return !LIST_ENDS.contains(cursor.peek(0)) || cursor.isNameBefore(0, ":");
    }

    /// Reads a new label and the `word` after it. It is taken for a loop's until more is known.
    private String define(String word) {
        String label = label();
        if (label.equals("session") || label.equals("builtin") || label.startsWith("sys")) {
            throw cursor.error(
                    "LABEL_OR_FOR_VARIABLE_NAME_FORBIDDEN",
                    "A label cannot be session or builtin, nor begin with sys.");
        } else if (labels.putIfAbsent(label, Named.LOOP) != null) {
            throw cursor.error(
                    "LABEL_OR_FOR_VARIABLE_ALREADY_EXISTS",
                    "Something around this place is called " + label + " already.");
        }
        cursor.expect(word);
        return label;
    }

    private String label() {
        List<String> name = cursor.name();
        if (name.size() > 1) {
            throw cursor.error("INVALID_LABEL_USAGE.QUALIFIED_LABEL_NAME", "A label has one part.");
        }
        return name.getFirst();
    }

    /// An expression and the `word` that ends it, as a query that selects the expression.
    private Unparsed value(String word) {
        List<Token> tokens = new ArrayList<>(cursor.until(word));
        cursor.expect(word);
        tokens.addFirst(beside(SqlLexer.OPEN_PARENTHESIS, "(", tokens.getFirst()));
        tokens.addFirst(beside(SqlLexer.SELECT, "SELECT", tokens.getFirst()));
        tokens.add(beside(SqlLexer.CLOSE_PARENTHESIS, ")", tokens.getLast()));
        return statement(tokens);
    }

    private Unparsed statement(List<Token> tokens) {
        statements.add(new Unparsed(tokens));
        return statements.getLast();
    }

    private VonkException misplacedDeclaration(String ofVariable) {
        String condition = handlers.atHandler()
                ? "INVALID_HANDLER_DECLARATION.WRONG_PLACE_OF_DECLARATION"
                : handlers.atCondition()
                        ? "INVALID_ERROR_CONDITION_DECLARATION.NOT_AT_START_OF_COMPOUND_STATEMENT"
                        : "INVALID_VARIABLE_DECLARATION." + ofVariable;
        cursor.expect("DECLARE");
        return cursor.error(
                condition, "Declarations come right after BEGIN: first variables and conditions, then handlers.");
    }

    private static Token beside(int type, String text, Token neighbour) {
        return new Substitute(type, text, null, neighbour, neighbour);
    }
}
