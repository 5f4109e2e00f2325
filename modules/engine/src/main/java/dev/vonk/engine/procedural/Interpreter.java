package dev.vonk.engine.procedural;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Batch;
import dev.vonk.engine.catalog.Variables;
import dev.vonk.engine.command.Answers;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.ProceduralCommand.RunScript;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.Statement;
import dev.vonk.syntax.Step;
import dev.vonk.syntax.Step.Block;
import dev.vonk.syntax.Step.Branch;
import dev.vonk.syntax.Step.Choice;
import dev.vonk.syntax.Step.For;
import dev.vonk.syntax.Step.Handler;
import dev.vonk.syntax.Step.Jump;
import dev.vonk.syntax.Step.Loop;
import dev.vonk.syntax.Step.Plain;
import dev.vonk.syntax.Unparsed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Runs one script. Its result is that of the last query that it ran.
final class Interpreter {
    /// How a step ended.
    private sealed interface Flow {}

    private record Onward() implements Flow {}

    private record Jumping(Jump jump) implements Flow {}

    /// An EXIT handler of `block` has run.
    private record Exiting(Step block) implements Flow {}

    /// No handler took the error, and the steps around must not offer it to one again.
    private record Failing(VonkException error) implements Flow {}

    private static final Flow ONWARD = new Onward();

    private final ProceduralContext context;
    private final Rows rows;
    private final Map<Unparsed, Statement> parsed = new HashMap<>();
    private Relation result = Answers.NO_ROWS;

    Interpreter(ProceduralContext context) {
        this.context = context;
        this.rows = new Rows(context);
    }

    Relation run(RunScript script) {
        script.statements().forEach(this::parseAhead);
        if (block(script.body(), null) instanceof Failing(VonkException error)) {
            throw error;
        }
        return result;
    }

    /// A syntax error anywhere stops the script before it has done anything. What is unsupported fails when
    /// reached.
    private void parseAhead(Unparsed sql) {
        try {
            if (!sql.computesNames()) {
                parsed.put(sql, parse(sql));
            }
        } catch (VonkException e) {
            if (!e.condition().startsWith("UNSUPPORTED_FEATURE")) {
                throw e;
            }
        }
    }

    private Flow steps(List<Step> steps, Frame frame) {
        for (Step step : steps) {
            Flow flow = step(step, frame);
            if (!(flow instanceof Onward)) {
                return flow;
            }
        }
        return ONWARD;
    }

    private Flow step(Step step, Frame frame) {
        try {
            context.checkCancelled();
            return switch (step) {
                case Plain(Unparsed sql) -> statement(sql, frame);
                case Block block -> block(block, frame);
                case Choice choice -> choice(choice, frame);
                case Loop loop -> loop(loop, frame);
                case For loop -> eachRow(loop, frame);
                case Jump jump -> new Jumping(jump);
            };
        } catch (VonkException e) {
            return handle(e, frame);
        }
    }

    /// A handler runs in the block that declared it, whose handlers do not cover it. As in Spark, an outer EXIT
    /// handler that takes its error ends only this handler, and not the outer block.
    private Flow handle(VonkException error, Frame from) {
        for (Frame frame = from; frame != null; frame = frame.outer()) {
            Handler handler = frame.handlerFor(error).orElse(null);
            if (handler != null) {
                Flow flow = step(handler.action(), frame.withHandlers(List.of()));
                if (flow instanceof Onward || flow instanceof Exiting) {
                    return handler.exits() ? new Exiting(frame.owner()) : ONWARD;
                }
                return flow;
            }
        }
        return new Failing(error);
    }

    @SuppressWarnings("ReferenceEquality") // Two blocks can read alike.
    private Flow block(Block block, @Nullable Frame outer) {
        Frame frame = Frame.of(block, block.label(), outer).withHandlers(block.handlers());
        Flow flow = steps(block.declarations().stream().<Step>map(Plain::new).toList(), frame);
        flow = flow instanceof Onward ? steps(block.steps(), frame) : flow;
        return (flow instanceof Exiting(Step exited) && exited == block) || jumps(flow, block.label(), false)
                ? ONWARD
                : flow;
    }

    private Flow choice(Choice choice, Frame frame) {
        Literal operand = choice.operand() == null ? null : value(choice.operand(), frame);
        for (Branch branch : choice.branches()) {
            if (operand == null ? isTrue(branch.test(), frame) : areEqual(operand, value(branch.test(), frame))) {
                return steps(branch.steps(), frame);
            }
        }
        return steps(choice.otherwise(), frame);
    }

    private Flow loop(Loop loop, Frame frame) {
        while (loop.whileTrue() == null || isTrue(loop.whileTrue(), frame)) {
            Flow flow = steps(loop.steps(), frame);
            if (endsLoop(flow, loop.label())) {
                return after(flow, loop.label());
            } else if (loop.until() != null && isTrue(loop.until(), frame)) {
                break;
            }
        }
        return ONWARD;
    }

    /// All rows are read first, since the body may change the tables that they come from.
    private Flow eachRow(For loop, Frame frame) {
        Relation.Local all = rows.all(analyze(loop.query(), frame));
        List<String> keys =
                all.schema().names().stream().map(context.catalog()::key).toList();
        for (Batch batch : all.batches()) {
            for (int row = 0; row < batch.size(); row++) {
                Frame round = Frame.of(loop, loop.row(), frame);
                List<Literal> values = Rows.row(all.schema().types(), batch, row);
                for (int i = 0; i < keys.size(); i++) {
                    round.variables().declare(keys.get(i), new Expr.Literal(SimpleType.NULL, null), values.get(i));
                }
                Flow flow = steps(loop.steps(), round);
                if (endsLoop(flow, loop.label())) {
                    return after(flow, loop.label());
                }
            }
        }
        return ONWARD;
    }

    private static boolean endsLoop(Flow flow, @Nullable String label) {
        return !(flow instanceof Onward) && !jumps(flow, label, true);
    }

    private static Flow after(Flow endOfLoop, @Nullable String label) {
        return jumps(endOfLoop, label, false) ? ONWARD : endOfLoop;
    }

    private static boolean jumps(Flow flow, @Nullable String label, boolean iterates) {
        return flow instanceof Jumping(Jump jump) && jump.label().equals(label) && jump.iterates() == iterates;
    }

    /// Every query runs, since it may fail. A command's rows are no result of the script.
    private Flow statement(Unparsed sql, Frame frame) {
        Statement statement = parse(sql, frame);
        if (statement instanceof Relation) {
            result = rows.all(analyze(sql, frame));
        } else {
            Relation answer = Variables.within(frame.variables(), () -> context.answer(statement));
            if (!(answer instanceof Relation.Local)) {
                // The query that an EXECUTE IMMEDIATE has left to be run.
                result = rows.all(context.analyze(answer));
            }
        }
        return ONWARD;
    }

    private boolean isTrue(Unparsed condition, Frame frame) {
        Literal value = value(condition, frame);
        if (value.type() != SimpleType.BOOLEAN) {
            throw VonkException.analysis(
                            "INVALID_BOOLEAN_STATEMENT",
                            "A condition must be BOOLEAN, and this one is "
                                    + value.type().sql() + ".")
                    .at(condition.origin());
        }
        return value.equals(Literal.TRUE);
    }

    private boolean areEqual(Literal one, Literal other) {
        Expr equal = Expr.Call.of("=", Constants.unresolved(one), Constants.unresolved(other));
        return rows.single(context.analyze(new Relation.Project(new Relation.OneRow(), List.of(equal))))
                .getFirst()
                .equals(Literal.TRUE);
    }

    private Literal value(Unparsed selection, Frame frame) {
        return rows.single(analyze(selection, frame)).getFirst();
    }

    private LogicalPlan analyze(Unparsed sql, Frame frame) {
        if (!(parse(sql, frame) instanceof Relation query)) {
            throw VonkException.parse("PARSE_SYNTAX_ERROR", "Syntax error: FOR needs a query.")
                    .at(sql.origin());
        }
        return Variables.within(frame.variables(), () -> context.analyze(query));
    }

    private Statement parse(Unparsed sql, Frame frame) {
        Statement known = parsed.get(sql);
        return known != null ? known : Variables.within(frame.variables(), () -> parse(sql));
    }

    private Statement parse(Unparsed sql) {
        return new Parameters(context.catalog()).bind(sql, Map.of(), List.of());
    }
}
