package dev.mullion.cli;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** An option that only spells one of Spark's settings. If its label ends in a comma and dots, it adds to a list. */
record SettingFlag(String name, String label, String key, String description) {
    OptionSpec option() {
        OptionSpec.Builder option = OptionSpec.builder(name).paramLabel(label).description(description);
        return (isList() ? option.type(List.class).auxiliaryTypes(String.class) : option.type(String.class)).build();
    }

    void copy(ParseResult options, Map<String, String> settings) {
        if (!options.hasMatchedOption(name)) {
            return;
        }
        for (String value : options.matchedOption(name).stringValues()) {
            if (isList()) {
                append(settings, key, value);
            } else {
                settings.put(key, value);
            }
        }
    }

    static void append(Map<String, String> settings, String key, String entry) {
        settings.merge(key, entry, (earlier, later) -> earlier + "," + later);
    }

    static List<String> listed(Map<String, String> settings, String key) {
        return Stream.of(settings.getOrDefault(key, "").split(","))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .toList();
    }

    private boolean isList() {
        return label.endsWith(",...");
    }
}
