package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// The DataFrame verbs that add, rename and drop columns, and leave the others as they are.
final class ColumnVerbs {
    private ColumnVerbs() {}

    static Resolved withColumns(Relation.WithColumns verb, Context context) {
        Resolved input = context.resolve(verb.input());
        Identifiers identifiers = context.identifiers();
        identifiers.requireDistinct(
                verb.columns().stream().map(Expr.Alias::name).toList());
        QueryBlock block = new QueryBlock(context, input);
        Set<String> replacing = new HashSet<>();
        for (Attribute attribute : input.scope().visible()) {
            Expr.Alias replacement = null;
            for (Expr.Alias column : verb.columns()) {
                replacement = identifiers.same(column.name(), attribute.name()) ? column : replacement;
            }
            if (replacement == null) {
                block.selectList().passOn(attribute, attribute.name(), null);
            } else {
                replacing.add(replacement.name());
                block.selectList().add(replacement);
            }
        }
        verb.columns().stream()
                .filter(column -> !replacing.contains(column.name()))
                .forEach(block.selectList()::add);
        return block.finish();
    }

    static Resolved toDf(Relation.ToDf verb, Context context) {
        Resolved input = context.resolve(verb.input());
        int width = input.scope().visible().size();
        if (verb.names().size() != width) {
            String condition = switch (verb.input()) {
                case Relation.InlineTable _ -> "INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH";
                case Relation.TableFunction _ -> "NUM_TABLE_VALUE_ALIASES_MISMATCH";
                default -> "ASSIGNMENT_ARITY_MISMATCH";
            };
            throw VonkException.analysis(
                            condition,
                            "The relation has " + width + " columns, but is given "
                                    + verb.names().size() + " names.")
                    .at(verb.origin());
        }
        return renamed(input, verb.names());
    }

    static Resolved rename(Relation.RenameColumns verb, Context context) {
        Resolved input = context.resolve(verb.input());
        List<String> names = new ArrayList<>(input.scope().names());
        for (Relation.Rename rename : verb.renames()) {
            names.replaceAll(name -> context.identifiers().same(name, rename.from()) ? rename.to() : name);
        }
        return renamed(input, names);
    }

    static Resolved drop(Relation.Drop verb, Context context) {
        Resolved input = context.resolve(verb.input());
        Namespace namespace = Namespace.of(context, input);
        Set<Attribute> dropped = new HashSet<>();
        verb.names().forEach(name -> dropped.addAll(input.scope().called(name, context.identifiers())));
        for (Expr column : verb.columns()) {
            if (column instanceof Expr.Name name) {
                Reference reference = namespace.find(name);
                if (reference == null && namespace.isForeign(name)) {
                    throw namespace.unresolved(name);
                }
                if (reference != null && reference.members().isEmpty()) {
                    dropped.add(reference.attribute());
                }
            }
        }
        Scope output = new Scope(
                input.scope().visible().stream()
                        .filter(each -> !dropped.contains(each))
                        .toList(),
                input.scope().hidden());
        return input.projected(Project.of(input.plan(), output.columns()), output);
    }

    /// A column whose name changes is a new one, with no qualifier.
    private static Resolved renamed(Resolved input, List<String> names) {
        List<Attribute> output = new ArrayList<>();
        List<Assignment> assignments = new ArrayList<>();
        for (Attribute attribute : input.scope().visible()) {
            String name = names.get(output.size());
            boolean unchanged = name.equals(attribute.name());
            output.add(unchanged ? attribute : Attribute.of(Column.fresh(name, attribute.column())));
            assignments.add(new Assignment(output.getLast().column(), attribute.column()));
        }
        return input.projected(
                new Project(input.plan(), List.copyOf(assignments)),
                new Scope(List.copyOf(output), input.scope().hidden()));
    }
}
