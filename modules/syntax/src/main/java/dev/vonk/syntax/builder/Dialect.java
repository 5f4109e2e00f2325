package dev.vonk.syntax.builder;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The settings of the session whose SQL this thread is parsing. A few of them change what the text means.
public final class Dialect {
    private static final ScopedValue<Settings> SETTINGS = ScopedValue.newInstance();

    private Dialect() {}

    public static <T extends @Nullable Object> T under(Settings settings, Supplier<T> work) {
        return ScopedValue.where(SETTINGS, settings).call(work::get);
    }

    static <T> T get(Setting<T> setting) {
        return SETTINGS.orElse(Settings.DEFAULTS).get(setting);
    }
}
