package dev.vonk.planner.analyzer;

import dev.vonk.data.error.Suggestions;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.plan.logical.Plans;
import dev.vonk.syntax.Expr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The columns that one operator's expressions may name. Those that its inputs do not put out (a hidden join key, or
/// a column that a filter wants back) are borrowed: once the expressions are resolved, [#plan] carries them up.
final class Namespace {
    private final List<Resolved> inputs;
    private final Scope scope;
    private final Context context;
    private final Identifiers identifiers;
    private final boolean seesDropped;
    private final Set<Column> borrowed = new LinkedHashSet<>();

    private final SelectedSubqueries subqueries = new SelectedSubqueries();
    private @Nullable TimeWindows timeWindows;

    private Namespace(List<Resolved> inputs, Context context, boolean seesDropped) {
        this.inputs = inputs;
        this.scope = inputs.stream().map(Resolved::scope).reduce(Scope::and).orElse(Scope.EMPTY);
        this.context = context;
        this.identifiers = context.identifiers();
        this.seesDropped = seesDropped;
    }

    static Namespace of(Context context, Resolved... inputs) {
        return new Namespace(List.of(inputs), context, false);
    }

    /// For a filter or a sort, which may also use the columns that projections beneath it dropped.
    static Namespace withDropped(Context context, Resolved input) {
        return new Namespace(List.of(input), context, true);
    }

    /// For a query block, whose input may gain a column of time windows.
    static Namespace ofBlock(Context context, Resolved input, Aggregation aggregation) {
        Namespace namespace = of(context, input);
        namespace.timeWindows = new TimeWindows(aggregation, context.mode());
        return namespace;
    }

    @Nullable
    TimeWindows timeWindows() {
        return timeWindows;
    }

    SelectedSubqueries subqueries() {
        return subqueries;
    }

    Scope scopeWithTimeWindows() {
        return timeWindows == null ? scope : scope.and(timeWindows.scope());
    }

    Scope scope() {
        return scope;
    }

    @Nullable
    Reference find(Expr.Name name) {
        Reference found = findInInput(name);
        return found != null || timeWindows == null ? found : timeWindows.find(name, identifiers);
    }

    @Nullable
    Reference findInInput(Expr.Name name) {
        Reference found = findDeclared(name);
        return found != null ? found : FileColumns.find(name, this, identifiers);
    }

    List<Resolved> inputs() {
        return inputs;
    }

    /// Has the inputs put out `column`, which some operator within them can, and returns it as they do.
    Column borrow(Column column) {
        borrowed.add(column);
        return inputs.stream()
                .flatMap(input -> carryUp(input.plan(), Set.of(column)).output().stream())
                .filter(column::equals)
                .findFirst()
                .orElseThrow();
    }

    private @Nullable Reference findDeclared(Expr.Name name) {
        if (name.planId() == null) {
            return search(name, layer -> layer.find(name.parts(), identifiers));
        }
        Reference found = DataFrameColumns.find(inputs, name, identifiers);
        if (found == null) {
            // A union ends the trail of a DataFrame, yet Spark lets a filter or a sort above it go by the name.
            return seesDropped && isForeign(name) ? scope.find(name.parts(), identifiers) : null;
        }
        return search(name, layer -> {
            Attribute attribute = layer.holding(found.attribute().column());
            return attribute == null ? null : new Reference(attribute, found.members());
        });
    }

    /// The columns of `*`, `t.*` or `df["*"]`. Empty if the qualifier is no relation's.
    List<Attribute> expand(Expr.Star star) {
        List<Attribute> found;
        if (star.planId() != null) {
            found = columnsOf(star.planId());
        } else if (star.qualifier().isEmpty()) {
            return scope.visible();
        } else {
            found = Stream.concat(scope.hidden().stream(), scope.visible().stream())
                    .filter(attribute -> attribute.isQualifiedBy(star.qualifier(), identifiers))
                    .toList();
        }
        found.stream().filter(scope.hidden()::contains).forEach(hidden -> borrowed.add(hidden.column()));
        return found;
    }

    /// Whether `name` is a column of a DataFrame that is not among the inputs at all.
    boolean isForeign(Expr.Name name) {
        return name.planId() != null
                && DataFrameColumns.occurrences(inputs, name.planId()).isEmpty();
    }

    /// The error for a name that was not found.
    VonkException unresolved(Expr.Name name) {
        String wanted = Names.quote(name.parts());
        if (isForeign(name)) {
            return DataFrameColumns.foreign(wanted);
        }
        List<String> candidates = scope.visible().stream()
                .map(each -> name.parts().size() > 1 ? String.join("`.`", each.fullName()) : each.name())
                .toList();
        return VonkException.analysis(
                candidates.isEmpty() ? "UNRESOLVED_COLUMN.WITHOUT_SUGGESTION" : "UNRESOLVED_COLUMN.WITH_SUGGESTION",
                (name.planId() == null
                                ? "There is no column " + wanted + " here."
                                : "The DataFrame's column " + wanted + " does not exist, or was dropped or replaced.")
                        + Suggestions.didYouMean(String.join("`.`", name.parts()), candidates)
                        + ReadingHints.forMissing(
                                name.parts().getLast(),
                                scope.visible().stream()
                                        .map(each -> each.name())
                                        .toList()));
    }

    /// The plan of one of the inputs, with what was borrowed from it among its output.
    LogicalPlan plan(Resolved input) {
        LogicalPlan plan = carryUp(input.plan(), borrowed);
        return timeWindows == null ? plan : timeWindows.plan(plan);
    }

    /// Drops the borrowed columns again from an operator that passes its input on.
    LogicalPlan restore(LogicalPlan operator, Scope output) {
        return borrowed.isEmpty() ? operator : Project.of(operator, output.columns());
    }

    /// Adds those of `wanted` that projections inside `plan` dropped to its output.
    static LogicalPlan carryUp(LogicalPlan plan, Set<Column> wanted) {
        if (wanted.isEmpty()) {
            return plan;
        }
        return switch (plan) {
            case Aggregate _ -> plan;
            case Scan _, Union _ -> FileColumns.carry(plan, wanted);
            case Project project -> {
                Set<Column> missing = new HashSet<>(wanted);
                project.assignments().forEach(assignment -> missing.remove(assignment.column()));
                if (missing.isEmpty()) {
                    yield project;
                }
                LogicalPlan input = carryUp(project.input(), missing);
                List<Assignment> assignments = new ArrayList<>(project.assignments());
                input.output().stream()
                        .filter(missing::contains)
                        .forEach(column -> assignments.add(Assignment.identity(column)));
                yield new Project(input, List.copyOf(assignments));
            }
            default -> Plans.mapInputs(plan, input -> carryUp(input, wanted));
        };
    }

    private @Nullable Reference search(Expr.Name name, Function<Scope, @Nullable Reference> lookUp) {
        Reference found = seesDropped
                ? ExpressionResolver.firstFound(name, context, _ -> lookUp.apply(scope), _ -> amongDropped(lookUp))
                : lookUp.apply(scope);
        if (found != null && !scope.visible().contains(found.attribute())) {
            borrowed.add(found.attribute().column());
        }
        return found;
    }

    private @Nullable Reference amongDropped(Function<Scope, @Nullable Reference> lookUp) {
        Reference found = null;
        for (Resolved layer = inputs.getFirst(); found == null && layer.transparent(); ) {
            layer = layer.inputs().getFirst();
            found = lookUp.apply(layer.scope());
        }
        return found;
    }

    private List<Attribute> columnsOf(long planId) {
        List<List<Attribute>> whole = new ArrayList<>();
        for (Resolved occurrence : DataFrameColumns.occurrences(inputs, planId)) {
            List<Attribute> attributes = occurrence.scope().columns().stream()
                    .flatMap(column -> Stream.ofNullable(scope.holding(column)))
                    .toList();
            if (attributes.size() == occurrence.scope().visible().size()) {
                whole.add(attributes);
            }
        }
        if (whole.size() != 1) {
            throw whole.isEmpty() ? DataFrameColumns.foreign("*") : DataFrameColumns.ambiguous("*");
        }
        return whole.getFirst();
    }
}
