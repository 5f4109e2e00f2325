package dev.vonk.functions.kernel;

import dev.vonk.data.type.DataType;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.util.Objects;
/// A call as one task runs it: what kernels and prepared state are made from.
///
/// @param tries whether a row that fails is null, as under a `try_` name

public record Site(Call call, int partition, boolean tries) {
    public Site(Call call, int partition) {
        this(call, partition, call.function().startsWith("try_"));
    }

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
}
