package dev.vonk.exec.operator;

import dev.vonk.data.error.VonkException;
import dev.vonk.plan.physical.PhysicalPlan.Python;
import java.util.ServiceLoader;

/// Makes the operators that run Python functions. The module `workers` provides this service.
public interface PythonOperators {
    Operator create(Python plan, int stage, TaskContext context, Operator next);

    static PythonOperators provided() {
        return ServiceLoader.load(PythonOperators.class, PythonOperators.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> VonkException.unsupported("Python functions without the module vonk-workers"));
    }
}
