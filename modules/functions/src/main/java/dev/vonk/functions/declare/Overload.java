package dev.vonk.functions.declare;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.StaticCalls;
import dev.vonk.functions.kernel.StrictKernel;
import dev.vonk.functions.loop.RowFunction;
import dev.vonk.functions.row.Zone;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import java.lang.reflect.Method;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// One method that [Scalar] declares, under one of its names.
final class Overload {
    private final String name;
    private final Method method;
    private final Signature signature;
    private final Fails fails;
    private final Nulls nulls;
    private final boolean isVolatile;
    private final boolean readsMode;
    private final boolean internal;
    private final String wide;
    private volatile @Nullable RowFunction rowFunction;

    /// Reads what [#line] wrote.
    Overload(String line) {
        String[] fields = line.split("\t", -1);
        name = fields[0];
        internal = Boolean.parseBoolean(fields[1]);
        try {
            method = methodNamed(Class.forName(fields[2]), fields[3]);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("The index of functions is out of date", e);
        }
        signature = Signature.parse(fields[4]);
        fails = Fails.valueOf(fields[5]);
        nulls = Nulls.valueOf(fields[6]);
        isVolatile = Boolean.parseBoolean(fields[7]);
        readsMode = Boolean.parseBoolean(fields[8]);
        wide = fields[9];
    }

    /// A declaration as a line of the index.
    static String line(String name, String types, Method method, Scalar declared) {
        return String.join(
                "\t",
                name,
                String.valueOf(declared.internal()),
                method.getDeclaringClass().getName(),
                method.getName(),
                types,
                declared.fails().name(),
                declared.nulls().name(),
                String.valueOf(declared.isVolatile()),
                String.valueOf(declared.readsMode()),
                declared.wide());
    }

    static Method methodNamed(Class<?> owner, String name) {
        Method found = null;
        for (Method candidate : owner.getDeclaredMethods()) {
            if (candidate.getName().equals(name)) {
                if (found != null) {
                    throw new IllegalStateException(owner.getName() + " has two methods named " + name);
                }
                found = candidate;
            }
        }
        Objects.requireNonNull(found, name).setAccessible(true);
        return found;
    }

    Signature signature() {
        return signature;
    }

    Fails fails() {
        return fails;
    }

    boolean isInternal() {
        return internal;
    }

    Scalar declaration() {
        return Objects.requireNonNull(method.getAnnotation(Scalar.class));
    }

    boolean isBinder() {
        return method.getReturnType() == Expression.class;
    }

    Expression runBinder(Binding binding) {
        return (Expression) StaticCalls.invoke(method, binding);
    }

    /// The call on arguments that have their final types. It keeps only as much of the mode as can change its
    /// result.
    Call call(List<Expression> arguments, DataType type, Fails failing, Mode mode) {
        boolean tries = name.startsWith("try_");
        boolean byMode = !tries && (failing == Fails.UNDER_ANSI || failing == Fails.UNDER_ANSI_ELSE_WRAPS);
        boolean canFail = byMode ? mode.ansi() : !tries && failing == Fails.IN_ANY_MODE;
        boolean nullable = nulls == Nulls.STRICT_AND_MORE
                || nulls == Nulls.HANDLED
                || (tries && failing != Fails.NEVER)
                || (failing == Fails.UNDER_ANSI && !canFail);
        boolean seesTimestamps = Types.contains(type, SimpleType.TIMESTAMP);
        for (Expression argument : arguments) {
            nullable |= nulls.isStrict() && argument.nullable();
            seesTimestamps |= Types.contains(argument.type(), SimpleType.TIMESTAMP);
        }
        boolean zoned = isKernel()
                ? seesTimestamps
                : rowFunction().takes(Zone.class)
                        || (seesTimestamps && rowFunction().hasState());
        Mode kept = readsMode ? mode : new Mode(!byMode || mode.ansi(), zoned ? mode.timeZone() : ZoneOffset.UTC);
        return new Call(
                name,
                List.copyOf(arguments),
                type,
                nullable,
                new Call.Traits(canFail, isVolatile, nulls.isStrict()),
                kept);
    }

    Kernel kernel(Site site) {
        if (!isKernel()) {
            return rowFunction().kernel(site, fails == Fails.IN_ANY_MODE);
        }
        Kernel kernel = (Kernel) StaticCalls.invoke(method, site);
        return nulls.isStrict() && kernel != Kernel.IDENTITY ? new StrictKernel(kernel, site.type()) : kernel;
    }

    private boolean isKernel() {
        return method.getReturnType() == Kernel.class;
    }

    private RowFunction rowFunction() {
        RowFunction function = rowFunction;
        if (function == null) {
            List<Integer> passed = new ArrayList<>();
            for (int i = 0; i < signature.parameters().size(); i++) {
                if (!signature.parameter(i).constant()) {
                    passed.add(i);
                }
            }
            RowFunction fallback = wide.isEmpty()
                    ? null
                    : new RowFunction(methodNamed(method.getDeclaringClass(), wide), passed, null);
            function = new RowFunction(method, passed, fallback);
            rowFunction = function;
        }
        return function;
    }
}
