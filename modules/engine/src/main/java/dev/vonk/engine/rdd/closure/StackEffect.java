package dev.vonk.engine.rdd.closure;

import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.*;
import java.lang.constant.MethodTypeDesc;
import org.jspecify.annotations.Nullable;

/// How many slots of the operand stack an instruction takes, and how many it leaves.
record StackEffect(int pops, int pushes) {
    /// Null for one that ends a path, jumps or shuffles the stack.
    static @Nullable StackEffect of(Instruction instruction) {
        return switch (instruction) {
            case LoadInstruction load -> new StackEffect(0, load.typeKind().slotSize());
            case StoreInstruction store -> new StackEffect(store.typeKind().slotSize(), 0);
            case ConstantInstruction constant ->
                new StackEffect(0, constant.typeKind().slotSize());
            case ArrayLoadInstruction load -> new StackEffect(2, load.typeKind().slotSize());
            case ArrayStoreInstruction store ->
                new StackEffect(2 + store.typeKind().slotSize(), 0);
            case ConvertInstruction cast ->
                new StackEffect(cast.fromType().slotSize(), cast.toType().slotSize());
            case NewObjectInstruction _ -> new StackEffect(0, 1);
            case NewPrimitiveArrayInstruction _, NewReferenceArrayInstruction _, TypeCheckInstruction _ ->
                new StackEffect(1, 1);
            case NewMultiArrayInstruction array -> new StackEffect(array.dimensions(), 1);
            case IncrementInstruction _, NopInstruction _ -> new StackEffect(0, 0);
            case InvokeDynamicInstruction call -> ofCall(call.typeSymbol(), 0);
            case InvokeInstruction call -> ofCall(call.typeSymbol(), call.opcode() == Opcode.INVOKESTATIC ? 0 : 1);
            case FieldInstruction field -> {
                int size = TypeKind.from(field.typeSymbol()).slotSize();
                yield switch (field.opcode()) {
                    case GETFIELD -> new StackEffect(1, size);
                    case PUTFIELD -> new StackEffect(1 + size, 0);
                    case GETSTATIC -> new StackEffect(0, size);
                    default -> new StackEffect(size, 0);
                };
            }
            case OperatorInstruction operator -> {
                int size = operator.typeKind().slotSize();
                yield switch (operator.opcode()) {
                    case ARRAYLENGTH -> new StackEffect(1, 1);
                    case INEG, LNEG, FNEG, DNEG -> new StackEffect(size, size);
                    case LSHL, LSHR, LUSHR -> new StackEffect(3, 2);
                    case LCMP, DCMPL, DCMPG -> new StackEffect(4, 1);
                    default -> new StackEffect(2 * size, size);
                };
            }
            default -> null;
        };
    }

    private static StackEffect ofCall(MethodTypeDesc type, int receiver) {
        int arguments = type.parameterList().stream()
                .mapToInt(parameter -> TypeKind.from(parameter).slotSize())
                .sum();
        return new StackEffect(
                receiver + arguments, TypeKind.from(type.returnType()).slotSize());
    }
}
