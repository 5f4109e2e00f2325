package dev.vonk.planner.analyzer;

import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.table.FileColumn;
import dev.vonk.plan.table.Table;
import dev.vonk.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// `_metadata`, `input_file_name()` and its block functions.
///
/// All are columns that a source of files puts out only when an operator above borrows them, so other plans know
/// nothing of them. Such a column's id follows from its source's first column, which is how [#carry] finds it again.
final class FileColumns {
    private static final String METADATA = "_metadata";

    private enum Kind {
        INPUT_FILE_NAME(FileColumn.URI),
        INPUT_FILE_BLOCK_START(FileColumn.FILE_BLOCK_START),
        INPUT_FILE_BLOCK_LENGTH(FileColumn.FILE_BLOCK_LENGTH),
        METADATA(null);

        private final @Nullable FileColumn copied;

        Kind(@Nullable FileColumn copied) {
            this.copied = copied;
        }

        /// For rows that come from no file.
        Literal absent() {
            return this == INPUT_FILE_NAME ? Constants.string("") : new Literal(SimpleType.LONG, -1L);
        }
    }

    private FileColumns() {}

    static boolean defines(String function) {
        return Set.of("input_file_name", "input_file_block_start", "input_file_block_length")
                .contains(function);
    }

    static Expression bind(Expr.Call call, Namespace namespace) {
        FunctionCalls.requireNoArguments(call);
        Kind kind = Kind.valueOf(call.name().toUpperCase(Locale.ROOT));
        List<LogicalPlan> sources = namespace.inputs().stream()
                .flatMap(input -> sources(input.plan()))
                .toList();
        if (sources.size() > 1) {
            throw severalSources(kind);
        }
        return sources.isEmpty() ? kind.absent() : namespace.borrow(column(sources.getFirst(), kind));
    }

    /// `_metadata` or a member of it, if that is what `name` means.
    static @Nullable Reference find(Expr.Name name, Namespace namespace, Identifiers identifiers) {
        List<String> parts = name.parts();
        for (int at = 0; at < parts.size(); at++) {
            // A source that has a column of this name calls its own `__metadata`.
            if (identifiers.same(parts.get(at).replaceFirst("^_+", "_"), METADATA)) {
                String wanted = parts.get(at);
                List<String> qualifier = parts.subList(0, at);
                List<Resolved> inputs = name.planId() == null
                        ? namespace.inputs()
                        : DataFrameColumns.occurrences(namespace.inputs(), name.planId());
                List<Column> found = inputs.stream()
                        .flatMap(input -> qualified(input, qualifier, identifiers))
                        .flatMap(input -> sources(input.plan()))
                        .filter(Scan.class::isInstance)
                        .map(scan -> column(scan, Kind.METADATA))
                        .filter(column -> identifiers.same(column.name(), wanted))
                        .toList();
                if (found.size() > 1) {
                    throw VonkException.analysis(
                            "AMBIGUOUS_REFERENCE",
                            Names.quote(parts) + " could be that of several tables. Qualify it.");
                }
                return found.isEmpty()
                        ? null
                        : new Reference(
                                Attribute.of(namespace.borrow(found.getFirst())), parts.subList(at + 1, parts.size()));
            }
        }
        return null;
    }

    /// A scan or a union, with those of `wanted` added that are its own.
    static LogicalPlan carry(LogicalPlan source, Set<Column> wanted) {
        LogicalPlan plan = source;
        for (Kind kind : Kind.values()) {
            if (!source.output().isEmpty() && wanted.stream().anyMatch(column -> column.id() == id(source, kind))) {
                plan = source instanceof Union && plan instanceof Union union
                        ? extend(union, kind)
                        : extend(plan, kind);
            }
        }
        return plan;
    }

    private static Union extend(Union union, Kind kind) {
        Column column = column(union, kind);
        if (union.output().contains(column)) {
            return union;
        }
        List<LogicalPlan> branches = new ArrayList<>();
        for (LogicalPlan branch : union.inputs()) {
            List<LogicalPlan> sources = sources(branch).toList();
            if (sources.size() > 1) {
                throw severalSources(kind);
            }
            Expression value = sources.isEmpty() ? kind.absent() : column(sources.getFirst(), kind);
            LogicalPlan input = value instanceof Column own ? Namespace.carryUp(branch, Set.of(own)) : branch;
            branches.add(project(input, branch.output(), new Assignment(Column.fresh(column.name(), value), value)));
        }
        return new Union(
                branches,
                Stream.concat(union.output().stream(), Stream.of(column)).toList());
    }

    /// `plan` is a scan, or what this method has made of one.
    private static LogicalPlan extend(LogicalPlan plan, Kind kind) {
        Scan scan = withFileColumns((Scan) (plan instanceof Project project ? project.input() : plan));
        List<Assignment> kept = plan instanceof Project project
                ? project.assignments()
                : plan.output().stream().map(Assignment::identity).toList();
        Assignment added = new Assignment(column(scan, kind), value(scan, kind));
        return new Project(scan, Stream.concat(kept.stream(), Stream.of(added)).toList());
    }

    private static Project project(LogicalPlan input, List<Column> kept, Assignment added) {
        return new Project(
                input,
                Stream.concat(kept.stream().map(Assignment::identity), Stream.of(added))
                        .toList());
    }

    private static Scan withFileColumns(Scan scan) {
        Table table = Objects.requireNonNull(scan.table().withFileColumns());
        List<Integer> fields = new ArrayList<>(scan.fields());
        List<Column> output = new ArrayList<>(scan.output());
        for (FileColumn each : FileColumn.values()) {
            int field = table.schema().fields().lastIndexOf(each.field());
            if (field >= 0 && !fields.contains(field)) {
                fields.add(field);
                output.add(Column.fresh(each.field().name(), each.field().type(), false));
            }
        }
        return new Scan(table, List.copyOf(fields), List.copyOf(output));
    }

    private static Expression value(Scan scan, Kind kind) {
        List<Expression> members = new ArrayList<>();
        for (FileColumn each : FileColumn.values()) {
            int position = scan.fields().indexOf(scan.table().schema().fields().lastIndexOf(each.field()));
            if (each == kind.copied) {
                return scan.output().get(position);
            } else if (position >= 0 && each != FileColumn.URI) {
                members.add(Constants.string(each.memberName()));
                members.add(scan.output().get(position));
            }
        }
        return Functions.bind("named_struct", members, Mode.of(Settings.DEFAULTS));
    }

    private static Column column(LogicalPlan source, Kind kind) {
        String name = kind.name().toLowerCase(Locale.ROOT) + "()";
        Expression like = kind.absent();
        if (kind == Kind.METADATA) {
            Scan scan = withFileColumns((Scan) source);
            like = value(scan, kind);
            name = METADATA;
            while (scan.table().schema().names().stream().anyMatch(name::equalsIgnoreCase)) {
                name = "_" + name;
            }
        }
        return new Column(id(source, kind), name, like.type(), false, Field.NO_METADATA);
    }

    /// Negative, so that no fresh column has it.
    private static long id(LogicalPlan source, Kind kind) {
        return -(source.output().getFirst().id() * 8 + (source instanceof Union ? 4 : 0) + kind.ordinal());
    }

    /// The scans of files, and the unions with any, that the rows of `plan` come straight from.
    private static Stream<LogicalPlan> sources(LogicalPlan plan) {
        return switch (plan) {
            case Aggregate _ -> Stream.of();
            case Scan scan ->
                Stream.of(plan)
                        .filter(_ -> !plan.output().isEmpty() && scan.table().withFileColumns() != null);
            case Union union ->
                Stream.of(plan)
                        .filter(_ -> !plan.output().isEmpty()
                                && union.inputs().stream()
                                        .flatMap(FileColumns::sources)
                                        .findAny()
                                        .isPresent());
            case Join join when !join.kind().outputsRight() -> sources(join.left());
            default -> Plans.inputs(plan).stream().flatMap(FileColumns::sources);
        };
    }

    private static Stream<Resolved> qualified(Resolved relation, List<String> qualifier, Identifiers identifiers) {
        return relation.scope().visible().stream().allMatch(each -> each.isQualifiedBy(qualifier, identifiers))
                ? Stream.of(relation)
                : relation.inputs().stream().flatMap(input -> qualified(input, qualifier, identifiers));
    }

    private static VonkException severalSources(Kind kind) {
        return VonkException.analysis(
                "MULTI_SOURCES_UNSUPPORTED_FOR_EXPRESSION",
                kind.name().toLowerCase(Locale.ROOT) + "() cannot tell which of the joined files is meant."
                        + " Call it before the join.");
    }
}
