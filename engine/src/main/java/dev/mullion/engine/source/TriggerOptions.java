package dev.mullion.engine.source;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Takes the options of a stream, whose keys are in lower case, one by one. */
public final class TriggerOptions {
    private final String format;
    private final Map<String, String> left;

    public TriggerOptions(String format, Map<String, String> options) {
        this.format = format;
        left = new LinkedHashMap<>(options);
    }

    public Optional<String> text(String key) {
        return Optional.ofNullable(left.remove(key.toLowerCase(Locale.ROOT)));
    }

    public Optional<Long> number(String key, long least, long most) {
        return text(key).map(value -> {
            Long number = value.strip().matches("-?\\d{1,18}") ? Long.valueOf(value.strip()) : null;
            if (number == null || number < least || number > most) {
                throw Condition.INVALID_OPTIONS.error(
                        "The option %s must be a whole number from %d to %d, not '%s'.", key, least, most, value);
            }
            return number;
        });
    }

    public boolean flag(String key, boolean otherwise) {
        String value = text(key).orElse(String.valueOf(otherwise)).strip();
        if (!value.matches("(?i)true|false")) {
            throw Condition.INVALID_OPTIONS.error("The option %s must be true or false, not '%s'.", key, value);
        }
        return Boolean.parseBoolean(value);
    }

    /** For an option that is supported only with the value that changes nothing. */
    public void refuseUnless(String key, String harmless) {
        String value = text(key).orElse(harmless);
        if (!value.strip().equalsIgnoreCase(harmless)) {
            throw Condition.UNSUPPORTED_FEATURE.error("The option %s = %s is not supported.", key, value);
        }
    }

    public MullionException missing(String key) {
        return Condition.INVALID_OPTIONS.error("The format %s needs the option %s.", format, key);
    }

    /** Those that have not been taken. */
    public Map<String, String> others() {
        return left;
    }

    public void refuseOthers() {
        if (!left.isEmpty()) {
            throw Condition.INVALID_OPTIONS.error(
                    "The format %s has no option %s.",
                    format, left.keySet().iterator().next());
        }
    }
}
