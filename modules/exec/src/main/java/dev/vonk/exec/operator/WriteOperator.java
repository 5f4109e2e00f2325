package dev.vonk.exec.operator;

import dev.vonk.data.vector.Batch;
import dev.vonk.plan.physical.PhysicalPlan.Write;
import dev.vonk.plan.table.TableWrite;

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
    }
}
