package dev.mullion.planner.analyzer;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;

/** Whether a statement reads its declared tables as streams. */
public enum RuntimeMode {
    /** Only if one of them is endless. */
    AUTOMATIC,
    BATCH,
    STREAMING;

    public static final String KEY = "execution.runtime-mode";

    /** The mode that is set. Any other value is an error. */
    public static RuntimeMode of(Settings settings) {
        String value = settings.values().getOrDefault(KEY, AUTOMATIC.name());
        for (RuntimeMode mode : values()) {
            if (mode.name().equalsIgnoreCase(value.strip())) {
                return mode;
            }
        }
        throw Condition.INVALID_CONF_VALUE
                .sub("TYPE_MISMATCH")
                .error("%s must be automatic, batch or streaming, not '%s'.", KEY, value);
    }
}
