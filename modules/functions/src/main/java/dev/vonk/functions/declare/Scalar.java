package dev.vonk.functions.declare;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
/// Declares a static method as a built-in function, or as one overload of it. `docs/functions.md` has the conventions.
///
/// What the method returns tells what it is: a [dev.vonk.functions.kernel.Kernel] for code that takes whole vectors,
/// an [dev.vonk.plan.expression.Expression] for a binder, and anything else for the code of one row.

@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Scalar {
    /// Lower-case. Under a name that starts with `try_` the method runs as under ANSI, and a failed row is null.
    String[] names();

    /// The SQL types, as [Signature] reads them: `string, int, int = 1 -> string`. A method may have several.
    String[] types();

    Fails fails() default Fails.NEVER;

    Nulls nulls() default Nulls.STRICT;

    /// Whether equal arguments can give different results.
    boolean isVolatile() default false;

    /// Keeps the session's whole mode in the call, for code that reads more of it than [#fails] and the types
    /// imply.
    boolean readsMode() default false;

    /// Hides the names from users: only binders make such calls.
    boolean internal() default false;

    /// The method that takes over a batch whose decimals do not all fit one `long`.
    String wide() default "";

    /// One sentence. One overload of each name has it, and an example.
    String about() default "";

    /// `expression => result`, with the result as `show` prints it.
    String example() default "";

    enum Fails {
        NEVER,
        /// With ANSI off, a row that fails is null.
        UNDER_ANSI,
        /// With ANSI off, a row that overflows wraps around.
        UNDER_ANSI_ELSE_WRAPS,
        IN_ANY_MODE
    }

    enum Nulls {
        /// The result is null exactly when an argument is. The method never has to look at a null.
        STRICT,
        /// As [#STRICT], and the method may return null for other rows too.
        STRICT_AND_MORE,
        /// The method sees null arguments, and may return null.
        HANDLED,
        /// The method sees null arguments, and never returns null.
        NEVER;

        public boolean isStrict() {
            return this == STRICT || this == STRICT_AND_MORE;
        }
    }
}
