package dev.mullion.formats.variant;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.formats.lines.TextErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.parquet.variant.Variant;
import org.jspecify.annotations.Nullable;

/** A way into a VARIANT: {@code $} and then steps of {@code .key}, {@code ['key']}, {@code ["key"]} or {@code [index]}. */
public final class VariantPath {
    private static final Pattern STEP =
            Pattern.compile("\\.([^.\\[]+)|\\['([^']*)']|\\[\"([^\"]*)\"]|\\[([0-9]{1,9})]");
    private static final int INDEX_GROUP = 4;

    /** It has a key or an index. */
    private record Step(@Nullable String key, int index) {}

    private final List<Step> steps = new ArrayList<>();

    public VariantPath(String text) {
        Matcher step = STEP.matcher(text);
        if (!text.startsWith("$")) {
            throw invalid(text);
        }
        for (int at = 1; at < text.length(); at = step.end()) {
            if (!step.region(at, text.length()).lookingAt()) {
                throw invalid(text);
            }
            int group = 1;
            while (step.group(group) == null) {
                group++;
            }
            String found = step.group(group);
            steps.add(group == INDEX_GROUP ? new Step(null, Integer.parseInt(found)) : new Step(found, 0));
        }
    }

    /** The part at the end of the path, or null if the value has none. */
    public @Nullable Variant find(Variant value) {
        Variant part = value;
        for (int i = 0; i < steps.size() && part != null; i++) {
            Step step = steps.get(i);
            if (step.key != null) {
                part = part.getType() == Variant.Type.OBJECT ? part.getFieldByKey(step.key) : null;
            } else {
                part = part.getType() == Variant.Type.ARRAY ? part.getElementAtIndex(step.index) : null;
            }
        }
        return part;
    }

    private static MullionException invalid(String text) {
        return new Condition("INVALID_VARIANT_GET_PATH", "22023")
                .error("%s is not a path into a VARIANT.", TextErrors.shown(text))
                .hint("Write $ and then steps of .key, ['key'] or [index].");
    }
}
