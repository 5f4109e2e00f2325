package dev.vonk.plan.function;

import dev.vonk.data.UserCode;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Vector;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/// A user's code that runs in the task's own JVM, and converts between vectors and its objects itself. Each task opens
/// it anew, and uses what it opened alone.
public sealed interface BatchCode extends UserCode {
    String name();

    /// Fits the code to the types of a call's arguments. Only the result's code can be opened.
    Bound bind(List<DataType> given);

    /// @param parameters the types to which the arguments must be cast
    /// @param nullable whether it can give null for arguments that are not null
    /// @param strict whether any null argument gives null
    record Bound(BatchCode code, List<DataType> parameters, boolean nullable, boolean strict, boolean deterministic) {}

    @Override
    default @Nullable Object apply(List<DataType> types, List<@Nullable Object> arguments) {
        throw VonkException.unsupported("the function `" + name() + "` in this place");
    }

    /// A result for each row.
    non-sealed interface Scalar extends BatchCode {
        Scalar.Instance open();

        interface Instance {
            Vector apply(List<Vector> arguments, int count, Scratch scratch);
        }
    }

    non-sealed interface Aggregate extends BatchCode {
        Accumulator open();
    }

    /// Rows from the rows of a partition, of a group, or of a group in two inputs. Its arguments are each input's
    /// row as a struct, and then the key if there are groups. Its type is the struct of the columns that it makes.
    non-sealed interface Rows extends BatchCode {
        /// Whether it gives the same rows however its input is cut into pieces, as `map` and `flatMap` do.
        boolean rowByRow();

        Rows.Instance open();

        interface Instance {
            /// The objects for the rows of one argument. One thread may call this while another calls the
            /// rest.
            @Nullable
            Object[] decode(int argument, Vector values, Scratch scratch);

            Iterator<?> call(@Nullable Object key, List<Iterator<@Nullable Object>> inputs) throws Exception;

            /// Copies a result at once, as the user's code may change the object and return it again.
            void write(@Nullable Object result);

            /// The results since the last call, in vectors of their own.
            Batch written();

            ClassLoader loader();
        }
    }

    /// Runs a user's code under the context class loader that it expects. Whatever it throws becomes an error with
    /// the user's own message.
    static <T> T guarded(String name, ClassLoader loader, Callable<T> code) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return code.call();
        } catch (VonkException | OutOfMemoryError e) {
            throw e;
        } catch (Throwable e) {
            String told = e.getMessage() == null && e.getCause() != null ? e + ": " + e.getCause() : e.toString();
            throw VonkException.execution("FAILED_EXECUTE_UDF", "The function `" + name + "` failed: " + told, e);
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
