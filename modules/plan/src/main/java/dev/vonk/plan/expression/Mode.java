package dev.vonk.plan.expression;

import dev.vonk.data.BinaryStyle;
import dev.vonk.data.Setting;
import dev.vonk.data.Setting.TimeParserPolicy;
import dev.vonk.data.Settings;
import dev.vonk.data.ZoneNames;
import dev.vonk.data.type.SimpleType;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// The settings that change what a function returns. They are bound into each call at analysis, so that a view keeps
/// the meaning that it was defined with.
///
/// @param zoneName of the [#timeZone], whose rules take a new process as long to load as a small query takes to run
/// @param timestampType what functions return that do not say which kind of timestamp they mean
public record Mode(
        boolean ansi, String zoneName, SimpleType timestampType, List<Option> options, BinaryStyle binaryStyle) {
    /// For calls that no setting affects, so that they are equal whoever made them.
    public static final Mode NEUTRAL = new Mode(true, ZoneOffset.UTC);

    /// The settings that are off unless a session turns them on, and that few functions read.
    public enum Option {
        LEGACY_TIME_PATTERNS(settings -> settings.get(Setting.TIME_PARSER_POLICY) == TimeParserPolicy.LEGACY),
        REFUSES_LEGACY_TIMES(settings -> settings.get(Setting.TIME_PARSER_POLICY) == TimeParserPolicy.EXCEPTION),
        SPARK_3(settings -> settings.runtime().isSpark3()),
        REPRINTS_JSON(settings -> !settings.get(Setting.JSON_KEEPS_SOURCE)),
        NULL_IN_NOTHING_IS_NULL(settings -> settings.isExplicit(Setting.NULL_IN_NOTHING_IS_NULL)
                ? settings.get(Setting.NULL_IN_NOTHING_IS_NULL)
                : !settings.get(Setting.ANSI)),
        COMMON_DECIMALS_KEEP_SCALE(Setting.COMMON_DECIMALS_KEEP_SCALE),
        MAP_KEYS_KEEP_SIGN(Setting.MAP_KEYS_KEEP_SIGN),
        SPLIT_DROPS_REST(Setting.SPLIT_DROPS_REST),
        TIMESTAMP_CASTS_WRAP(Setting.TIMESTAMP_CASTS_WRAP),
        CONCAT_BINARY_AS_STRING(Setting.CONCAT_BINARY_AS_STRING),
        ELT_AS_STRING(Setting.ELT_AS_STRING),
        JAVA_CHARSETS(Setting.JAVA_CHARSETS),
        REPLACE_CODING_ERRORS(Setting.REPLACE_CODING_ERRORS),
        KEEPS_DECIMAL_SCALE(Setting.KEEPS_DECIMAL_SCALE),
        LAST_MAP_KEY_WINS(Setting.LAST_MAP_KEY_WINS),
        INSERTS_BEFORE_NEGATIVE_INDEX(Setting.INSERTS_BEFORE_NEGATIVE_INDEX);

        @SuppressWarnings("ImmutableEnumChecker") // It has no state.
        private final Predicate<Settings> isOn;

        Option(Setting<Boolean> setting) {
            this(settings -> settings.get(setting));
        }

        Option(Predicate<Settings> isOn) {
            this.isOn = isOn;
        }
    }

    public Mode(boolean ansi, ZoneId timeZone) {
        this(ansi, timeZone.getId(), SimpleType.TIMESTAMP, List.of(), BinaryStyle.UNSET);
    }

    public static Mode of(Settings settings) {
        return new Mode(
                settings.get(Setting.ANSI),
                settings.isExplicit(Setting.TIME_ZONE)
                        ? settings.get(Setting.TIME_ZONE).getId()
                        : Setting.TIME_ZONE.fallback(),
                settings.get(Setting.TIMESTAMP_TYPE),
                Stream.of(Option.values())
                        .filter(option -> option.isOn.test(settings))
                        .toList(),
                settings.get(Setting.BINARY_STYLE));
    }

    public ZoneId timeZone() {
        return ZoneNames.parse(zoneName);
    }

    public Mode withoutAnsi() {
        return new Mode(false, zoneName, timestampType, options, binaryStyle);
    }

    public boolean has(Option option) {
        return options.contains(option);
    }
}
