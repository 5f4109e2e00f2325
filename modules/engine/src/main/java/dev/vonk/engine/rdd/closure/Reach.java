package dev.vonk.engine.rdd.closure;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.*;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Which fields of its enclosing objects a function's bytecode can read.
///
/// Each load of such an object is followed down every path to the instruction that consumes it, and on into the
/// methods and nested lambdas that receive it. Any use that is not understood lets the object escape: then all of it
/// is needed.
final class Reach {
    private static final int MOST_STEPS = 100_000;
    /// On the stack, any value that is not being followed.
    private static final Object OTHER = new Object();

    private static final ClassValue<Map<String, Body>> BODIES = new ClassValue<>() {
        @Override
        protected Map<String, Body> computeValue(Class<?> type) {
            return bodiesOf(type);
        }
    };

    private final IdentityHashMap<Object, Set<Field>> fields = new IdentityHashMap<>();
    private final Set<Object> escaped = Collections.newSetFromMap(new IdentityHashMap<>());
    private final IdentityHashMap<Object, Set<String>> entered = new IdentityHashMap<>();
    private int steps;

    /// `code` is empty for a native or an abstract method.
    private record Body(
            Class<?> owner, String signature, boolean isStatic, boolean isPrivate, List<CodeElement> code) {}

    private Reach() {}

    /// For a lambda whose first captured value is an `enclosing`.
    static Reach ofLambda(SerializedLambda lambda, Class<?> enclosing) {
        Reach reach = new Reach();
        reach.enterHandle(
                lambda.getImplMethodKind(),
                load(lambda.getImplClass(), enclosing),
                lambda.getImplMethodName() + lambda.getImplMethodSignature(),
                List.of(lambda.getCapturedArg(0)));
        return reach;
    }

    static Reach ofAllMethods(Object function) {
        Reach reach = new Reach();
        Collection<Body> bodies = BODIES.get(function.getClass()).values();
        if (bodies.isEmpty()) {
            reach.escaped.add(function);
        }
        bodies.stream()
                .filter(body -> !body.signature.startsWith("<"))
                .filter(body -> !body.isStatic)
                .forEach(body -> reach.enter(body, 0, function));
        return reach;
    }

    /// Null where that cannot be told.
    @Nullable
    Set<Field> fieldsOf(Object owner) {
        return escaped.contains(owner) ? null : fields.getOrDefault(owner, Set.of());
    }

    private void enterHandle(int kind, @Nullable Class<?> owner, String signature, List<Object> arguments) {
        boolean virtual = kind == MethodHandleInfo.REF_invokeVirtual || kind == MethodHandleInfo.REF_invokeInterface;
        call(kind == MethodHandleInfo.REF_newInvokeSpecial ? null : owner, signature, virtual, arguments);
    }

    private void call(@Nullable Class<?> owner, String signature, boolean virtual, List<Object> arguments) {
        Body body = find(owner, signature);
        if (virtual && (body == null || !body.isPrivate)) {
            body = arguments.getFirst() == OTHER
                    ? null
                    : find(arguments.getFirst().getClass(), signature);
        }
        for (int slot = 0; slot < arguments.size(); slot++) {
            if (body == null || body.code.isEmpty()) {
                escaped.add(arguments.get(slot));
            } else if (arguments.get(slot) != OTHER) {
                enter(body, slot, arguments.get(slot));
            }
        }
    }

    private void enter(Body body, int slot, Object followed) {
        if (entered.computeIfAbsent(followed, _ -> new HashSet<>()).add(body.owner.getName() + body.signature + slot)) {
            for (int at = 0; at < body.code.size(); at++) {
                if (body.code.get(at) instanceof LoadInstruction load && load.slot() == slot) {
                    follow(body, at + 1, new ArrayList<>(List.of(followed)), 0);
                }
            }
        }
    }

    /// `stack` is the top of the operand stack, a slot an element.
    private void follow(Body body, int at, List<Object> stack, int forks) {
        for (; stack.stream().anyMatch(value -> value != OTHER); at++) {
            if (steps++ > MOST_STEPS || forks > 100) {
                escaped.addAll(stack);
                return;
            } else if (body.code.get(at) instanceof BranchInstruction branch) {
                String name = branch.opcode().name();
                var _ = pop(stack, name.startsWith("GOTO") ? 0 : name.startsWith("IF_") ? 2 : 1);
                follow(body, positionOf(branch, body), new ArrayList<>(stack), ++forks);
                if (name.startsWith("GOTO")) {
                    return;
                }
            } else if (body.code.get(at) instanceof Instruction instruction) {
                execute(instruction, body.owner, stack);
            }
        }
    }

    private static int positionOf(BranchInstruction branch, Body body) {
        int at = 0;
        while (!(body.code.get(at) instanceof LabelTarget target
                && target.label().equals(branch.target()))) {
            at++;
        }
        return at;
    }

    private void execute(Instruction instruction, Class<?> within, List<Object> stack) {
        StackEffect effect = StackEffect.of(instruction);
        if (effect != null) {
            Object result = consume(instruction, within, pop(stack, effect.pops()));
            stack.addAll(Collections.nCopies(effect.pushes(), result));
            return;
        }
        switch (instruction.opcode()) {
            case POP -> pop(stack, 1);
            case POP2 -> pop(stack, 2);
            case DUP -> duplicate(stack, 1, 0);
            case DUP_X1 -> duplicate(stack, 1, 1);
            case DUP_X2 -> duplicate(stack, 1, 2);
            case DUP2 -> duplicate(stack, 2, 0);
            case DUP2_X1 -> duplicate(stack, 2, 1);
            case DUP2_X2 -> duplicate(stack, 2, 2);
            default -> {
                escaped.addAll(stack);
                stack.clear();
            }
        }
    }

    /// Returns what the instruction leaves on the stack.
    private Object consume(Instruction instruction, Class<?> within, List<Object> operands) {
        if (operands.stream().allMatch(value -> value == OTHER)) {
            return OTHER;
        }
        switch (instruction) {
            case FieldInstruction field
            when field.opcode() == Opcode.GETFIELD -> {
                return read(operands.getFirst(), field.name().stringValue());
            }
            case FieldInstruction field when field.opcode() == Opcode.PUTFIELD -> escaped.add(operands.get(1));
            case TypeCheckInstruction check -> {
                return check.opcode() == Opcode.CHECKCAST ? operands.getFirst() : OTHER;
            }
            case InvokeInstruction call
            when call.owner().name().equalsString("java/util/Objects")
                    && call.name().equalsString("requireNonNull") -> {
                return operands.getFirst();
            }
            case InvokeInstruction call ->
                call(
                        load(call.owner().asInternalName(), within),
                        call.name().stringValue() + call.type().stringValue(),
                        call.opcode() == Opcode.INVOKEVIRTUAL || call.opcode() == Opcode.INVOKEINTERFACE,
                        operands);
            case InvokeDynamicInstruction lambda
            when lambda.bootstrapMethod().owner().displayName().equals("LambdaMetafactory")
                    && lambda.bootstrapArgs().get(1) instanceof DirectMethodHandleDesc target -> {
                String owner = target.owner().descriptorString();
                enterHandle(
                        target.refKind(),
                        load(owner.substring(1, owner.length() - 1), within),
                        target.methodName() + target.lookupDescriptor(),
                        operands);
            }
            default -> escaped.addAll(operands);
        }
        return OTHER;
    }

    /// A field that hides another keeps both. A transient one is not among them, and stays empty as it always
    /// does.
    private Object read(Object owner, String name) {
        List<Object> outers = new ArrayList<>();
        for (Field field : ClassShape.of(owner.getClass()).fields()) {
            if (field.getName().equals(name)) {
                fields.computeIfAbsent(owner, _ -> new LinkedHashSet<>()).add(field);
                Object value = ClassShape.read(field, owner);
                if (ClassShape.isOuter(field) && value != null) {
                    outers.add(value);
                }
            }
        }
        if (outers.size() == 1) {
            return outers.getFirst();
        }
        escaped.addAll(outers);
        return OTHER;
    }

    private static void duplicate(List<Object> stack, int slots, int under) {
        List<Object> top = pop(stack, slots + under);
        stack.addAll(top.subList(under, top.size()));
        stack.addAll(top);
    }

    private static List<Object> pop(List<Object> stack, int slots) {
        List<Object> popped = new ArrayList<>();
        while (popped.size() < slots) {
            popped.addFirst(stack.isEmpty() ? OTHER : stack.removeLast());
        }
        return popped;
    }

    private static @Nullable Body find(@Nullable Class<?> type, String signature) {
        for (; type != null && !BODIES.get(type).isEmpty(); type = type.getSuperclass()) {
            Body body = BODIES.get(type).get(signature);
            if (body != null) {
                return body;
            }
        }
        return null;
    }

    private static @Nullable Class<?> load(String internalName, Class<?> from) {
        try {
            return Class.forName(internalName.replace('/', '.'), false, from.getClassLoader());
        } catch (ClassNotFoundException | LinkageError _) {
            return null;
        }
    }

    /// Empty for a class of the JDK, or one whose file cannot be had.
    private static Map<String, Body> bodiesOf(Class<?> type) {
        if (type.getName().startsWith("java.")) {
            return Map.of();
        }
        try (InputStream file = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            Map<String, Body> bodies = new HashMap<>();
            for (MethodModel method : file == null
                    ? List.<MethodModel>of()
                    : ClassFile.of().parse(file.readAllBytes()).methods()) {
                String signature =
                        method.methodName().stringValue() + method.methodType().stringValue();
                bodies.put(
                        signature,
                        new Body(
                                type,
                                signature,
                                method.flags().has(AccessFlag.STATIC),
                                method.flags().has(AccessFlag.PRIVATE),
                                method.code().map(code -> code.elementList()).orElse(List.of())));
            }
            return bodies;
        } catch (IOException | IllegalArgumentException _) {
            return Map.of();
        }
    }
}
