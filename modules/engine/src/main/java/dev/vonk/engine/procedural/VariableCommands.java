package dev.vonk.engine.procedural;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;
import static dev.vonk.functions.declare.Constants.fold;

import dev.vonk.data.Setting;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.engine.catalog.DefaultValues;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.engine.catalog.Variables;
import dev.vonk.engine.catalog.Variables.Slot;
import dev.vonk.formats.file.Schemas;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.ProceduralCommand.DeclareVariables;
import dev.vonk.syntax.ProceduralCommand.DropVariable;
import dev.vonk.syntax.ProceduralCommand.SetVariables;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/// DECLARE, SET VAR and DROP TEMPORARY VARIABLE. A command that fails changes no variable.
record VariableCommands(ProceduralContext context) {
    /// In a script it declares variables of the innermost block.
    void declare(DeclareVariables declare) {
        SessionCatalog catalog = context.catalog();
        Variables variables = Variables.local().orElse(catalog.variables());
        Set<String> keys = new HashSet<>();
        for (List<String> name : declare.names()) {
            if (Variables.local().isPresent() && (declare.replace() || name.size() > 1)) {
                throw analysis(
                        "INVALID_VARIABLE_DECLARATION."
                                + (declare.replace() ? "REPLACE_LOCAL_VARIABLE" : "QUALIFIED_LOCAL_VARIABLE"),
                        "A script's variable is declared with a name of one part, and without OR REPLACE.");
            }
            String key = key(name, variables);
            if (!keys.add(key)) {
                throw analysis("DUPLICATE_VARIABLE_NAME_INSIDE_DECLARE", "DECLARE names " + quote(key) + " twice.");
            } else if (!declare.replace() && variables.has(key)) {
                throw analysis("VARIABLE_ALREADY_EXISTS", "There is a variable " + quote(key) + " already.");
            }
        }
        Expr initial = Objects.requireNonNullElse(declare.initialValue(), new Expr.Literal(SimpleType.NULL, null));
        Expression value = Constants.resolve(
                initial,
                catalog,
                () -> analysis(
                        "INVALID_DEFAULT_VALUE.SUBQUERY_EXPRESSION",
                        "A variable's default cannot need a query. Declare it, and then SET it."));
        DataType type = Schemas.nullableType(Objects.requireNonNullElse(declare.type(), value.type()));
        Literal stored = fold(Functions.cast(value, type, Mode.of(context.settings())));
        keys.forEach(key -> variables.declare(key, initial, stored));
    }

    void set(SetVariables set) {
        List<Slot> targets = targets(set.targets());
        List<Expr> values = new ArrayList<>();
        for (Expr value : set.values()) {
            boolean isDefault = DefaultValues.isKeyword(value);
            // An alias that no name can mean: it spares making up a column name, and hides no variable.
            values.add(new Expr.Alias(isDefault ? targets.get(values.size()).defaultValue() : value, ""));
        }
        setFromQuery(targets, context.analyze(new Relation.Project(new Relation.OneRow(), values)));
    }

    /// Values are cast by the ANSI rules, whatever the session's are.
    void setFromQuery(List<Slot> targets, LogicalPlan query) {
        if (targets.size() != query.output().size()) {
            throw analysis(
                    "ASSIGNMENT_ARITY_MISMATCH",
                    targets.size() + " variables are given " + query.output().size() + " values.");
        }
        Mode mode = new Mode(true, context.settings().get(Setting.TIME_ZONE));
        List<Literal> values = new ArrayList<>();
        for (Literal value : new Rows(context).single(query)) {
            values.add(fold(
                    Functions.cast(value, targets.get(values.size()).value().type(), mode)));
        }
        for (int i = 0; i < targets.size(); i++) {
            targets.get(i).set(values.get(i).value());
        }
    }

    List<Slot> targets(List<List<String>> names) {
        List<Slot> targets = new ArrayList<>();
        for (List<String> name : names) {
            Slot slot = context.catalog()
                    .findVariable(name)
                    .orElseThrow(() -> analysis("UNRESOLVED_VARIABLE", "There is no variable " + quote(name) + "."));
            if (targets.contains(slot)) {
                throw analysis("DUPLICATE_ASSIGNMENTS", "The variable " + quote(name) + " is set twice.");
            }
            targets.add(slot);
        }
        return targets;
    }

    void drop(DropVariable drop) {
        Variables variables = context.catalog().variables();
        if (!variables.drop(key(drop.name(), variables)) && !drop.ifExists()) {
            throw analysis("VARIABLE_NOT_FOUND", "There is no variable " + quote(drop.name()) + ".");
        }
    }

    private String key(List<String> name, Variables variables) {
        if (!variables.fits(name)) {
            throw analysis(
                    "UNRESOLVED_VARIABLE",
                    "Only session or system.session can qualify a variable, so " + quote(name) + " names none.");
        }
        return context.catalog().key(name.getLast());
    }
}
