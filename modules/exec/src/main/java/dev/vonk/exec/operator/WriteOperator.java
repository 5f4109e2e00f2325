package dev.vonk.exec.operator;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.plan.physical.PhysicalPlan.Write;
import dev.vonk.plan.table.TableWrite;
import java.util.List;

public final class WriteOperator extends Transform {
    private final TableWrite.Writer writer;

    public WriteOperator(Write plan, TaskContext context, Operator next) {
        super(context, next);
        writer = plan.target().open(context.partition(), context.newPool());
        context.onClose(writer::close);
    }

    @Override
    public void push(Batch batch) {
        writer.write(batch, scratch);
    }

    @Override
    protected void drain() {
        writer.finish();
        for (Bytes report : writer.report()) {
            emit(new Batch(List.of(ConstantVector.of(SimpleType.BINARY, report, 1)), 1));
        }
    }
}
