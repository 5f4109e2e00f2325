package dev.vonk.plan.expression;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.type.SimpleType;
import java.time.ZoneId;
import java.time.ZoneOffset;

/// The settings that change what a function returns. They are bound into each call at analysis, so that a view keeps
/// the meaning that it was defined with.
///
/// @param timestampType what functions return that do not say which kind of timestamp they mean
public record Mode(boolean ansi, ZoneId timeZone, SimpleType timestampType) {
    /// For calls that no setting affects, so that they are equal whoever made them.
    public static final Mode NEUTRAL = new Mode(true, ZoneOffset.UTC);

    public Mode(boolean ansi, ZoneId timeZone) {
        this(ansi, timeZone, SimpleType.TIMESTAMP);
    }

    public static Mode of(Settings settings) {
        return new Mode(
                settings.get(Setting.ANSI), settings.get(Setting.TIME_ZONE), settings.get(Setting.TIMESTAMP_TYPE));
    }
}
