package dev.vonk.functions.kernel;

import java.lang.reflect.Method;
import java.util.Objects;
/// Calls declared code by reflection, and lets its own exceptions through.

public final class StaticCalls {
    private StaticCalls() {}

    /// Runs a static method or a constructor.
    public static Object invoke(java.lang.reflect.Executable code, Object argument) {
        try {
            return code instanceof Method method
                    ? Objects.requireNonNull(method.invoke(null, argument))
                    : ((java.lang.reflect.Constructor<?>) code).newInstance(argument);
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof RuntimeException failure) {
                throw failure;
            } else if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw new IllegalStateException(e);
        }
    }
}
