package dev.vonk.syntax;

import dev.vonk.data.error.SqlStates;
import dev.vonk.syntax.Step.Handler;
import dev.vonk.syntax.Step.Trigger;
import dev.vonk.syntax.grammar.SqlLexer;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

/// Reads a script's declarations of conditions and handlers.
final class HandlerParser {
    private static final String INVALID = "INVALID_HANDLER_DECLARATION.";

    private final Cursor cursor;

    /// The names of the conditions that each open block has declared.
    private final Deque<Set<String>> conditions = new ArrayDeque<>();

    HandlerParser(Cursor cursor) {
        this.cursor = cursor;
    }

    void enterBlock() {
        conditions.push(new HashSet<>());
    }

    void leaveBlock() {
        conditions.pop();
    }

    boolean atHandler() {
        return cursor.peek(2).equals("HANDLER") && cursor.peek(3).equals("FOR");
    }

    boolean atCondition() {
        return cursor.isNameBefore(1, "CONDITION");
    }

    /// As in Spark, a handler goes by a condition's name, and its SQLSTATE is only checked.
    void condition() {
        cursor.expect("DECLARE");
        List<String> parts = cursor.name();
        String name = parts.getFirst().toUpperCase(Locale.ROOT);
        if (parts.size() > 1 || !name.matches("\\w+")) {
            throw cursor.error(
                    "INVALID_ERROR_CONDITION_DECLARATION."
                            + (parts.size() > 1 ? "QUALIFIED_CONDITION_NAME" : "SPECIAL_CHARACTER_FOUND"),
                    "A condition's name has only letters, digits and underscores.");
        } else if (!conditions.getFirst().add(name)) {
            throw cursor.error("DUPLICATE_CONDITION_IN_SCOPE", "The block declares the condition " + name + " twice.");
        }
        cursor.expect("CONDITION");
        if (cursor.accept("FOR", "SQLSTATE")) {
            var _ = state();
        }
    }

    /// @param earlier the block's handlers so far
    Handler handler(List<Handler> earlier, Supplier<Step> action) {
        boolean exits = !cursor.accept("DECLARE", "CONTINUE");
        if (exits) {
            cursor.expect("DECLARE", "EXIT");
        }
        cursor.expect("HANDLER", "FOR");
        Set<Trigger> triggers = new HashSet<>();
        do {
            Trigger trigger = trigger();
            String kind = trigger.isState() ? "SQLSTATE" : "CONDITION";
            if (!triggers.add(trigger)) {
                throw cursor.error(
                        INVALID + "DUPLICATE_" + kind + "_IN_HANDLER_DECLARATION",
                        "The handler names " + trigger.text() + " twice.");
            } else if (earlier.stream().anyMatch(other -> other.triggers().contains(trigger))) {
                throw cursor.error(
                        "DUPLICATE_EXCEPTION_HANDLER." + kind,
                        "The block has two handlers for " + trigger.text() + ".");
            }
        } while (cursor.accept(","));
        Set<Trigger> general = Set.of(Trigger.ANY_EXCEPTION, Trigger.NOT_FOUND);
        if (!general.containsAll(triggers) && !Collections.disjoint(general, triggers)) {
            throw cursor.error(
                    INVALID + "INVALID_CONDITION_COMBINATION",
                    "SQLEXCEPTION and NOT FOUND cannot share a handler with particular conditions.");
        }
        return new Handler(Set.copyOf(triggers), exits, action.get());
    }

    private Trigger trigger() {
        if (cursor.accept("SQLEXCEPTION")) {
            return Trigger.ANY_EXCEPTION;
        } else if (cursor.accept("NOT", "FOUND")) {
            return Trigger.NOT_FOUND;
        } else if (cursor.accept("SQLSTATE")) {
            return new Trigger(state(), true);
        }
        String name = String.join(".", cursor.name()).toUpperCase(Locale.ROOT);
        if (SqlStates.of(name) == null && conditions.stream().noneMatch(declared -> declared.contains(name))) {
            throw cursor.error(INVALID + "CONDITION_NOT_FOUND", "There is no condition " + name + ".");
        }
        return new Trigger(name, false);
    }

    private String state() {
        var _ = cursor.accept("VALUE");
        String literal = cursor.take(SqlLexer.STRING_LITERAL, "a string").getText();
        String state = literal.substring(1, literal.length() - 1).toUpperCase(Locale.ROOT);
        if (!state.matches("(?!00|01|XX)[A-Z0-9]{5}")) {
            throw cursor.error(
                    "INVALID_SQLSTATE",
                    "A SQLSTATE has five letters and digits, and does not begin with 00, 01 or XX.");
        }
        return state;
    }
}
