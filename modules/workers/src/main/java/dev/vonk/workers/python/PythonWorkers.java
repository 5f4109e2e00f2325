package dev.vonk.workers.python;

import dev.vonk.data.Bytes;
import dev.vonk.data.PythonFunction;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TypeJson;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.PythonOperators;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.PythonCall;
import dev.vonk.plan.function.TableAnalysis;
import dev.vonk.plan.physical.PhysicalPlan.Python;
import dev.vonk.plan.physical.PythonSettings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// What the analyzer and the tasks, which do not depend on this module, find as services.
public final class PythonWorkers implements PythonOperators, TableAnalysis {
    /// The new pickle and the schema, and then what becomes of the TABLE argument.
    private static final List<DataType> ANSWER = List.of(
            SimpleType.BINARY,
            StringType.STRING,
            SimpleType.BOOLEAN,
            new ArrayType(StringType.STRING, true),
            arrayOf(StringType.STRING, SimpleType.BOOLEAN, SimpleType.BOOLEAN),
            arrayOf(StringType.STRING, StringType.STRING));

    @Override
    public Operator create(Python plan, int stage, TaskContext context, Operator next) {
        return new PythonOperator(plan, stage, context, next);
    }

    @Override
    public Result analyze(PythonFunction function, List<Argument> arguments, Settings settings) {
        List<Expression> values =
                arguments.stream().<Expression>map(Argument::value).toList();
        List<DataType> types = values.stream().map(Expression::type).toList();
        BatchBuilder row = new BatchBuilder(types, 1);
        row.appendRow(arguments.stream()
                .<@Nullable Object>map(each -> each.value().value())
                .toList());
        Map<String, String> details = Map.of(
                "types", types.stream().map(TypeJson::print).toList().toString(),
                "constant", arguments.stream().map(Argument::constant).toList().toString());
        Answer answer = new Answer();
        PythonCall call = new PythonCall(function.used(PythonFunction.Use.ANALYZE, function.type()), values);
        try (Conversation conversation = new Conversation(
                List.of(call), Conversation.numbered(ANSWER), PythonSettings.of(settings), details, answer)) {
            conversation.send(Frame.data(Conversation.writer(types), List.of(row.build())));
            conversation.finish();
        } catch (VonkException e) {
            throw VonkException.analysis(
                    "TABLE_VALUED_FUNCTION_FAILED_TO_ANALYZE_IN_PYTHON",
                    "The `analyze` method of `" + function.name() + "` failed:\n" + e.reason());
        }
        return answer.of(function);
    }

    private static DataType arrayOf(DataType... members) {
        return new ArrayType(Conversation.numbered(List.of(members)), true);
    }

    private static final class Answer implements Conversation.Listener {
        private List<@Nullable Object> row = List.of();

        Result of(PythonFunction function) {
            return new Result(
                    function.analyzed((Bytes) cell(row, 0), (StructType)
                            TypeJson.parse(cell(row, 1).toString())),
                    (Boolean) cell(row, 2),
                    items(3).stream().map(String::valueOf).toList(),
                    items(4).stream()
                            .map(key ->
                                    new Order(cell(key, 0).toString(), (Boolean) cell(key, 1), (Boolean) cell(key, 2)))
                            .toList(),
                    items(5).stream()
                            .map(item -> new Selected(
                                    cell(item, 0).toString(), cell(item, 1).toString()))
                            .toList());
        }

        private List<?> items(int position) {
            return (List<?>) cell(row, position);
        }

        private static Object cell(Object struct, int position) {
            return Objects.requireNonNull(((List<?>) struct).get(position));
        }

        @Override
        public void accept(Batch results) {
            row = results.row(ANSWER, 0);
        }

        @Override
        public boolean wantsMore() {
            return true;
        }

        @Override
        public void checkCancelled() {}
    }
}
