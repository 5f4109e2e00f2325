package dev.vonk.plan.function;

import dev.vonk.data.PythonFunction;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.List;
import java.util.ServiceLoader;

/// Runs the `analyze` method of a Python table function. The module `workers` provides this service.
public interface TableAnalysis {
    /// `value` is null, with the argument's type, unless the argument is `constant`.
    record Argument(Literal value, boolean constant) {}

    /// The texts are SQL expressions over the columns of the TABLE argument.
    record Result(
            PythonFunction function,
            boolean singlePartition,
            List<String> partitionBy,
            List<Order> orderBy,
            List<Selected> select) {}

    record Order(String text, boolean ascending, boolean nullsFirst) {}

    /// `alias` may be empty.
    record Selected(String text, String alias) {}

    Result analyze(PythonFunction function, List<Argument> arguments, Settings settings);

    static TableAnalysis provided() {
        return ServiceLoader.load(TableAnalysis.class, TableAnalysis.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> VonkException.unsupported("Python functions without the module vonk-workers"));
    }
}
