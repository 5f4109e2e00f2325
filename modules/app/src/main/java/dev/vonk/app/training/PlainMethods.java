package dev.vonk.app.training;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassElement;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodTransform;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Replaces the `invokedynamic` of pattern switches, and of records' `equals` and `hashCode`, by private methods that
/// give the same results. The JVM would generate classes for each at its first use, and the ahead-of-time cache cannot
/// keep those. A first query passes about a hundred.
final class PlainMethods implements ClassTransform {
    private static final ClassDesc SWITCHES = ClassDesc.of("java.lang.runtime.SwitchBootstraps");
    private static final ClassDesc RECORDS = ClassDesc.of("java.lang.runtime.ObjectMethods");
    private static final ClassDesc OBJECTS = ClassDesc.of("java.util.Objects");
    private static final ClassDesc ENUM_LABEL = ClassDesc.of("java.lang.Enum$EnumDesc");

    private record Added(String name, MethodTypeDesc type, Consumer<CodeBuilder> body) {}

    /// A case of a switch: a type, or one constant of an enum.
    private record Case(ClassDesc type, @Nullable String constant) {}

    private final ClassModel owner;
    private final List<Added> added = new ArrayList<>();

    PlainMethods(ClassModel owner) {
        this.owner = owner;
    }

    static boolean appliesTo(MethodModel method) {
        return method.code().stream().flatMap(code -> code.elementStream()).anyMatch(each -> bodyFor(each) != null);
    }

    @Override
    public void accept(ClassBuilder builder, ClassElement element) {
        if (element instanceof MethodModel method && appliesTo(method)) {
            builder.transformMethod(method, MethodTransform.transformingCode(this::replace));
        } else {
            builder.with(element);
        }
    }

    @Override
    public void atEnd(ClassBuilder builder) {
        int flags = ClassFile.ACC_PRIVATE | ClassFile.ACC_STATIC | ClassFile.ACC_SYNTHETIC;
        added.forEach(method -> builder.withMethodBody(method.name(), method.type(), flags, method.body()));
    }

    private void replace(CodeBuilder code, CodeElement element) {
        Consumer<CodeBuilder> body = bodyFor(element);
        if (body != null && element instanceof InvokeDynamicInstruction call) {
            Added method = new Added(call.name().stringValue() + "$plain$" + added.size(), call.typeSymbol(), body);
            added.add(method);
            boolean inInterface = (owner.flags().flagsMask() & ClassFile.ACC_INTERFACE) != 0;
            code.invokestatic(owner.thisClass().asSymbol(), method.name(), method.type(), inInterface);
        } else {
            code.with(element);
        }
    }

    /// Null for an instruction that stays.
    private static @Nullable Consumer<CodeBuilder> bodyFor(CodeElement element) {
        if (!(element instanceof InvokeDynamicInstruction call)) {
            return null;
        }
        DirectMethodHandleDesc bootstrap = call.bootstrapMethod();
        List<ConstantDesc> arguments = call.bootstrapArgs();
        if (bootstrap.owner().equals(SWITCHES) && bootstrap.methodName().equals("typeSwitch")) {
            List<Case> cases = new ArrayList<>();
            for (ConstantDesc label : arguments) {
                Case known = caseOf(label);
                if (known == null) {
                    return null;
                }
                cases.add(known);
            }
            return cases.isEmpty() ? null : code -> findCase(code, cases);
        }
        if (bootstrap.owner().equals(RECORDS)) {
            List<DirectMethodHandleDesc> fields = arguments.stream()
                    .skip(2)
                    .map(DirectMethodHandleDesc.class::cast)
                    .toList();
            return switch (call.name().stringValue()) {
                case "equals" -> code -> compare(code, call.typeSymbol().parameterType(0), fields);
                case "hashCode" -> code -> hash(code, fields);
                default -> null;
            };
        }
        return null;
    }

    /// javac writes an enum's constant as a call of `EnumDesc.of(ClassDesc.of(type), name)`.
    private static @Nullable Case caseOf(ConstantDesc label) {
        if (label instanceof ClassDesc type && !type.isPrimitive()) {
            return new Case(type, null);
        }
        if (label instanceof DynamicConstantDesc<?> constant
                && constant.constantType().equals(ENUM_LABEL)
                && constant.bootstrapArgsList().get(1) instanceof DynamicConstantDesc<?> type
                && type.bootstrapArgsList().get(1) instanceof String typeName
                && constant.bootstrapArgsList().get(2) instanceof String name) {
            return new Case(ClassDesc.of(typeName), name);
        }
        return null;
    }

    /// Takes the value, and the case to begin at, which is past one whose guard has failed. Returns the first case
    /// that fits, their count if none does, and -1 for null.
    private static void findCase(CodeBuilder code, List<Case> cases) {
        code.aload(0).ifThen(Opcode.IFNULL, isNull -> isNull.iconst_m1().ireturn());
        List<SwitchCase> starts = IntStream.rangeClosed(0, cases.size())
                .mapToObj(index -> SwitchCase.of(index, code.newLabel()))
                .toList();
        Label none = starts.getLast().target();
        code.iload(1).ifeq(starts.getFirst().target()).iload(1).tableswitch(none, starts);
        for (int index = 0; index < cases.size(); index++) {
            Case each = cases.get(index);
            Label next = starts.get(index + 1).target();
            code.labelBinding(starts.get(index).target())
                    .aload(0)
                    .instanceOf(each.type())
                    .ifeq(next);
            if (each.constant() != null) {
                code.aload(0)
                        .getstatic(each.type(), each.constant(), each.type())
                        .if_acmpne(next);
            }
            code.loadConstant(index).ireturn();
        }
        code.labelBinding(none).loadConstant(cases.size()).ireturn();
    }

    private static void compare(CodeBuilder code, ClassDesc record, List<DirectMethodHandleDesc> fields) {
        Label same = code.newLabel();
        Label different = code.newLabel();
        code.aload(0).aload(1).if_acmpeq(same);
        code.aload(1).instanceOf(record).ifeq(different);
        for (DirectMethodHandleDesc field : fields) {
            ClassDesc type = typeOf(field);
            code.aload(0).getfield(record, field.methodName(), type);
            code.aload(1).checkcast(record).getfield(record, field.methodName(), type);
            if (type.isPrimitive()) {
                code.invokestatic(boxOf(type), "compare", MethodTypeDesc.of(CD_int, type, type))
                        .ifne(different);
            } else {
                code.invokestatic(OBJECTS, "equals", MethodTypeDesc.of(CD_boolean, CD_Object, CD_Object))
                        .ifeq(different);
            }
        }
        code.labelBinding(same).iconst_1().ireturn();
        code.labelBinding(different).iconst_0().ireturn();
    }

    /// The JDK's own formula: a record may be a key that another JVM, with other jars, must send to the same
    /// partition.
    private static void hash(CodeBuilder code, List<DirectMethodHandleDesc> fields) {
        code.iconst_0();
        for (DirectMethodHandleDesc field : fields) {
            ClassDesc type = typeOf(field);
            code.loadConstant(31).imul().aload(0).getfield(field.owner(), field.methodName(), type);
            if (type.isPrimitive()) {
                code.invokestatic(boxOf(type), "hashCode", MethodTypeDesc.of(CD_int, type));
            } else {
                code.invokestatic(OBJECTS, "hashCode", MethodTypeDesc.of(CD_int, CD_Object));
            }
            code.iadd();
        }
        code.ireturn();
    }

    private static ClassDesc typeOf(DirectMethodHandleDesc getter) {
        return getter.invocationType().returnType();
    }

    private static ClassDesc boxOf(ClassDesc primitive) {
        Class<?> type = Class.forPrimitiveName(primitive.displayName());
        return ClassDesc.of(MethodType.methodType(type).wrap().returnType().getName());
    }
}
