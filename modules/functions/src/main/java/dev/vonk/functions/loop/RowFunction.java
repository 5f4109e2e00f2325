package dev.vonk.functions.loop;

import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.StaticCalls;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// A method for one row, with the loops that have been generated around it. All queries share it.
public final class RowFunction {
    final Method method;
    final List<Carrier> carriers = new ArrayList<>();
    final Carrier result;
    final List<Integer> passed;
    final @Nullable RowFunction wide;

    private final Class<?>[] types;
    private final Map<List<Object>, Loop> loops = new ConcurrentHashMap<>();
    private final Map<Class<?>, java.lang.reflect.Executable> factories = new HashMap<>();

    /// @param passed the position in the call of each argument that the method takes
    /// @param wide what takes over when decimals do not fit a `long`
    public RowFunction(Method method, List<Integer> passed, @Nullable RowFunction wide) {
        this.method = method;
        this.passed = passed;
        this.wide = wide;
        types = method.getParameterTypes();
        result = Carrier.of(method.getReturnType());
        int arguments = 0;
        for (Class<?> type : types) {
            Carrier carrier = Carrier.of(type);
            carriers.add(carrier);
            arguments += carrier.isArgument() ? 1 : 0;
            if (carrier == Carrier.STATE) {
                factories.put(type, factoryOf(type));
            }
        }
        if (arguments != passed.size()) {
            throw new IllegalStateException(method + " does not take the arguments that it declares");
        }
    }

    private static java.lang.reflect.Executable factoryOf(Class<?> state) {
        try {
            java.lang.reflect.Executable factory = null;
            for (Method method : state.getDeclaredMethods()) {
                if (method.getName().equals("of")
                        && Arrays.equals(method.getParameterTypes(), new Class<?>[] {Site.class})) {
                    factory = method;
                }
            }
            factory = factory == null ? state.getDeclaredConstructor(Site.class) : factory;
            factory.setAccessible(true);
            return factory;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(state + " needs a static of(Site), or a constructor that takes one", e);
        }
    }

    public boolean takes(Class<?> type) {
        return Arrays.asList(types).contains(type);
    }

    public boolean hasState() {
        return !factories.isEmpty();
    }

    public Kernel kernel(Site site, boolean failsInAnyMode) {
        return new LoopKernel(this, site, failsInAnyMode);
    }

    /// The state for each parameter that takes some, in order.
    List<Object> prepare(Site site) {
        List<Object> states = new ArrayList<>();
        for (Class<?> type : types) {
            var factory = factories.get(type);
            if (factory != null) {
                states.add(StaticCalls.invoke(factory, site));
            }
        }
        return states;
    }

    /// @param constants a bit for each parameter, set if its argument is a constant
    Loop loop(List<Object> states, int constants, LoopShape.NullRows nullRows, boolean selects) {
        // The key is not the shape itself, since the first use of a record's own hashCode slows start-up.
        List<Object> key = new ArrayList<>(List.of(constants, nullRows, selects));
        for (Object state : states) {
            key.add(state.getClass());
        }
        return loops.computeIfAbsent(key, _ -> LoopEmitter.emit(shape(states, constants, nullRows, selects)));
    }

    LoopShape shape(List<Object> states, int constants, LoopShape.NullRows nullRows, boolean selects) {
        List<LoopShape.Operand> operands = new ArrayList<>();
        int nextState = 0;
        for (int i = 0; i < types.length; i++) {
            Class<?> type = types[i];
            if (carriers.get(i) == Carrier.STATE) {
                Class<?> actual = states.get(nextState++).getClass();
                boolean nameable = !actual.isHidden()
                        && actual.getPackage() == method.getDeclaringClass().getPackage();
                type = nameable ? actual : type;
            }
            operands.add(new LoopShape.Operand(carriers.get(i), type, (constants >>> i & 1) != 0));
        }
        return new LoopShape(method, operands, nullRows, selects);
    }
}
