package dev.vonk.functions.kernel;

import dev.vonk.data.type.DataType;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.util.Objects;
/// A call as one task runs it: what kernels and prepared state are made from.

public record Site(Call call, int partition) {
    public DataType type() {
        return call.type();
    }

    public DataType type(int position) {
        return call.argument(position).type();
    }

    public Mode mode() {
        return call.mode();
    }

    /// The boxed value of a `const` argument. For a strict function it is never null.
    public Object constant(int position) {
        return Objects.requireNonNull(((Literal) call.argument(position)).value());
    }

    /// Whether the call is to a `try_` function, whose failed rows are null.
    public boolean tries() {
        return call.function().startsWith("try_");
    }
}
