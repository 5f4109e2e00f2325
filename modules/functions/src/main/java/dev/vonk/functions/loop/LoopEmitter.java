package dev.vonk.functions.loop;

import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_Long;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/// Writes the class for a [LoopShape]: one counted loop over arrays in local variables around one static call, which
/// is the form that the JIT compiler inlines, unrolls and vectorises.
final class LoopEmitter {
    private static final ClassDesc LONGS = CD_long.arrayType();
    private static final ClassDesc INTS = CD_int.arrayType();
    private static final ClassDesc TEXT = describe(Text.class);
    private static final ClassDesc WIDE = describe(Int128.class);

    // The parameters of Loop.run.
    private static final int SLOTS = 1;
    private static final int COUNT = 2;
    private static final int NULLS = 3;
    private static final int ROWS = 4;

    /// The local variables of an operand or of the result: an object, and up to two arrays or values of a
    /// constant.
    private record Locals(int object, int first, int second) {}

    private final LoopShape shape;
    private final CodeBuilder code;
    private final int index;
    private final int selected;
    private int nextSlot;

    private LoopEmitter(LoopShape shape, CodeBuilder code) {
        this.shape = shape;
        this.code = code;
        index = code.allocateLocal(TypeKind.INT);
        selected = code.allocateLocal(TypeKind.INT);
    }

    /// The class is a nestmate of the method's own, so the method and its state need not be public.
    static Loop emit(LoopShape shape) {
        Class<?> owner = shape.method().getDeclaringClass();
        ClassDesc name =
                ClassDesc.of(String.join("$", owner.getName(), shape.method().getName()));
        MethodTypeDesc run = MethodTypeDesc.of(CD_int, CD_Object.arrayType(), CD_int, LONGS, INTS);
        byte[] bytes = ClassFile.of()
                .build(
                        name,
                        type -> type.withInterfaceSymbols(describe(Loop.class))
                                .withMethodBody(
                                        ConstantDescs.INIT_NAME,
                                        ConstantDescs.MTD_void,
                                        ClassFile.ACC_PUBLIC,
                                        code -> code.aload(0)
                                                .invokespecial(
                                                        CD_Object, ConstantDescs.INIT_NAME, ConstantDescs.MTD_void)
                                                .return_())
                                .withMethodBody(
                                        "run", run, ClassFile.ACC_PUBLIC, code -> new LoopEmitter(shape, code).body()));
        try {
            Class<?> loop = MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
                    .defineHiddenClass(bytes, true, MethodHandles.Lookup.ClassOption.NESTMATE)
                    .lookupClass();
            return (Loop) loop.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot define the loop of " + shape.method(), e);
        }
    }

    private void body() {
        List<Locals> operands = new ArrayList<>();
        for (LoopShape.Operand operand : shape.operands()) {
            operands.add(unpack(operand));
        }
        Locals result = unpackResult();
        Label test = code.newLabel();
        Label end = code.newLabel();
        boolean skips = shape.nullRows() == LoopShape.NullRows.SKIPPED;
        code.iconst_0().istore(index).iconst_0().istore(selected);
        if (skips) {
            moveToPresent(test, end);
        } else {
            code.labelBinding(test).iload(index).iload(COUNT).if_icmpge(end);
        }
        if (shape.selects()) {
            // Every row is written, and the count moves past only those that pass.
            code.aload(result.first)
                    .iload(selected)
                    .aload(ROWS)
                    .iload(index)
                    .iaload()
                    .iastore();
            call(operands);
            countIfTrue();
        } else {
            callAndStore(operands, result);
        }
        (skips ? code : code.iinc(index, 1)).goto_(test);
        code.labelBinding(end).iload(selected).ireturn();
    }

    /// Starts a loop over the rows that are not null. It takes their bits from the bitmap one by one, as a test for
    /// each row would often be mispredicted.
    private void moveToPresent(Label test, Label end) {
        int first = code.allocateLocal(TypeKind.INT);
        int present = code.allocateLocal(TypeKind.LONG);
        Label found = code.newLabel();
        code.loadConstant(-Long.SIZE).istore(first).lconst_0().lstore(present);
        code.labelBinding(test).lload(present).lconst_0().lcmp().ifne(found);
        code.iinc(first, Long.SIZE).iload(first).iload(COUNT).if_icmpge(end);
        code.aload(NULLS).iload(first).bipush(6).iushr().laload();
        code.loadConstant(-1L).lxor().lstore(present).goto_(test);
        code.labelBinding(found).iload(first).lload(present);
        code.invokestatic(CD_Long, "numberOfTrailingZeros", MethodTypeDesc.of(CD_int, CD_long));
        code.iadd().dup().istore(index).iload(COUNT).if_icmpge(end);
        code.lload(present).lload(present).lconst_1().lsub().land().lstore(present);
    }

    private Locals unpack(LoopShape.Operand operand) {
        boolean constant = operand.constant();
        return switch (operand.carrier()) {
            case NUMBER -> new Locals(-1, entries(TypeKind.LONG, constant), -1);
            case TEXT -> new Locals(slot(TEXT), entries(TypeKind.INT, constant), entries(TypeKind.INT, constant));
            case WIDE -> new Locals(slot(WIDE), entries(TypeKind.LONG, constant), entries(TypeKind.LONG, constant));
            case ROW, WRITER, STATE -> new Locals(slot(describe(operand.type())), -1, -1);
        };
    }

    private Locals unpackResult() {
        return switch (shape.result()) {
            case NUMBER -> new Locals(-1, slot(shape.selects() ? INTS : LONGS), -1);
            case TEXT -> new Locals(code.allocateLocal(TypeKind.REFERENCE), slot(INTS), slot(INTS));
            case WIDE -> new Locals(code.allocateLocal(TypeKind.REFERENCE), slot(LONGS), slot(LONGS));
            case WRITER -> new Locals(slot(describe(TextWriter.class)), -1, -1);
            case ROW, STATE -> throw new IllegalStateException("No vector holds the result of " + shape.method());
        };
    }

    /// Moves the next slot to a local variable.
    private int slot(ClassDesc type) {
        int local = code.allocateLocal(TypeKind.REFERENCE);
        code.aload(SLOTS).loadConstant(nextSlot++).aaload().checkcast(type).astore(local);
        return local;
    }

    /// Moves the next slot's array to a local variable, or for a constant its one entry.
    private int entries(TypeKind kind, boolean constant) {
        int array = slot(kind.upperBound().arrayType());
        if (!constant) {
            return array;
        }
        int value = code.allocateLocal(kind);
        code.aload(array).iconst_0().arrayLoad(kind).storeLocal(kind, value);
        return value;
    }

    private void pushEntry(TypeKind kind, int local, boolean constant) {
        if (constant) {
            code.loadLocal(kind, local);
        } else {
            code.aload(local).iload(index).arrayLoad(kind);
        }
    }

    private void pushNullBit() {
        code.aload(NULLS)
                .iload(index)
                .bipush(6)
                .iushr()
                .laload()
                .iload(index)
                .lushr()
                .l2i()
                .iconst_1()
                .iand();
    }

    private void call(List<Locals> operands) {
        Method method = shape.method();
        List<ClassDesc> parameters = new ArrayList<>();
        for (Class<?> parameter : method.getParameterTypes()) {
            push(shape.operands().get(parameters.size()), operands.get(parameters.size()));
            parameters.add(describe(parameter));
        }
        MethodTypeDesc type = MethodTypeDesc.of(describe(method.getReturnType()), parameters);
        code.invokestatic(describe(method.getDeclaringClass()), method.getName(), type);
    }

    private void push(LoopShape.Operand operand, Locals locals) {
        switch (operand.carrier()) {
            case NUMBER -> {
                pushEntry(TypeKind.LONG, locals.first, operand.constant());
                decode(operand.type());
            }
            case TEXT -> pushWindow(TEXT, "moveTo", TypeKind.INT, locals, operand.constant());
            case WIDE -> pushWindow(WIDE, "set", TypeKind.LONG, locals, operand.constant());
            case ROW ->
                code.aload(locals.object)
                        .dup()
                        .iload(index)
                        .invokevirtual(describe(Row.class), "moveTo", MethodTypeDesc.of(CD_void, CD_int));
            case WRITER, STATE -> code.aload(locals.object);
        }
    }

    /// A constant is set anew for each row too, as the method may have changed it.
    private void pushWindow(ClassDesc type, String setter, TypeKind kind, Locals locals, boolean constant) {
        code.aload(locals.object);
        pushEntry(kind, locals.first, constant);
        pushEntry(kind, locals.second, constant);
        code.invokevirtual(type, setter, MethodTypeDesc.of(type, kind.upperBound(), kind.upperBound()));
    }

    private void countIfTrue() {
        if (shape.method().getReturnType() == long.class) {
            code.l2i();
        }
        if (shape.nullRows() == LoopShape.NullRows.MASKED) {
            pushNullBit();
            code.iconst_1().ixor().iand();
        }
        code.iload(selected).iadd().istore(selected);
    }

    private void callAndStore(List<Locals> operands, Locals result) {
        if (shape.result() == Carrier.NUMBER) {
            code.aload(result.first).iload(index);
        }
        call(operands);
        switch (shape.result()) {
            case NUMBER -> {
                encode(shape.method().getReturnType());
                code.lastore();
            }
            case TEXT -> storeHalves(TEXT, "start", "length", TypeKind.INT, result);
            case WIDE -> storeHalves(WIDE, "high", "low", TypeKind.LONG, result);
            default ->
                code.aload(result.object)
                        .iload(index)
                        .invokevirtual(describe(TextWriter.class), "endRow", MethodTypeDesc.of(CD_void, CD_int));
        }
    }

    private void storeHalves(ClassDesc type, String first, String second, TypeKind kind, Locals result) {
        MethodTypeDesc getter = MethodTypeDesc.of(kind.upperBound());
        code.astore(result.object);
        code.aload(result.first)
                .iload(index)
                .aload(result.object)
                .invokevirtual(type, first, getter)
                .arrayStore(kind);
        code.aload(result.second)
                .iload(index)
                .aload(result.object)
                .invokevirtual(type, second, getter)
                .arrayStore(kind);
    }

    private void decode(Class<?> type) {
        if (type == double.class || type == float.class) {
            code.invokestatic(CD_Double, "longBitsToDouble", MethodTypeDesc.of(CD_double, CD_long));
            code.conversion(TypeKind.DOUBLE, TypeKind.from(type));
        } else if (type != long.class) {
            code.l2i();
        }
    }

    private void encode(Class<?> type) {
        if (type == double.class || type == float.class) {
            code.conversion(TypeKind.from(type), TypeKind.DOUBLE);
            code.invokestatic(CD_Double, "doubleToRawLongBits", MethodTypeDesc.of(CD_long, CD_double));
        } else if (type != long.class) {
            code.i2l();
        }
    }

    private static ClassDesc describe(Class<?> type) {
        return ClassDesc.ofDescriptor(type.descriptorString());
    }
}
