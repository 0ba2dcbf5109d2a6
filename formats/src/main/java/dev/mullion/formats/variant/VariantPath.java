package dev.mullion.formats.variant;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.vector.Bytes;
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

    /** An object with fewer fields is searched from its start, as in Spark. */
    private static final int MIN_HALVED_FIELDS = 32;

    /** It has a key or an index. */
    private record Step(@Nullable Bytes key, int index) {}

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
            steps.add(group == INDEX_GROUP ? new Step(null, Integer.parseInt(found)) : new Step(Bytes.of(found), 0));
        }
    }

    /**
     * The part at the end of the path in a vector's value, or null if it has none. The way there is read from the
     * bytes, since a {@link Variant} decodes each key that it passes. Use it inside {@link Variants#checked}.
     */
    public @Nullable Variant find(Bytes stored) {
        byte[] data = stored.array();
        Bytes metadata = Variants.metadata(stored);
        int at = metadata.end();
        VariantBytes.require(metadata.start() < at && at < stored.end());
        for (Step step : steps) {
            if ((data[at] & 3) != (step.key == null ? VariantEncoder.ARRAY : VariantEncoder.OBJECT)) {
                return null;
            }
            ContainerHeader header = ContainerHeader.read(data, at, stored.end());
            int index = step.key == null ? step.index : indexOf(step.key, header, metadata);
            if (index >= header.count()) {
                return null;
            }
            long part = header.parts() + header.offset(data, index);
            VariantBytes.require(part < stored.end());
            at = (int) part;
        }
        return Variants.of(new Bytes(data, at, stored.end()), metadata);
    }

    /** The count of the fields if none has the key. */
    private static int indexOf(Bytes key, ContainerHeader object, Bytes metadata) {
        if (object.count() >= MIN_HALVED_FIELDS) {
            return indexByHalving(key.toString(), object, metadata);
        }
        int index = 0;
        while (index < object.count() && !key.equals(keyAt(index, object, metadata))) {
            index++;
        }
        return index;
    }

    /** Spark sorts the fields as Java strings, which is not the order of their bytes. */
    private static int indexByHalving(String key, ContainerHeader object, Bytes metadata) {
        int low = 0;
        int high = object.count() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = keyAt(middle, object, metadata).toString().compareTo(key);
            if (order == 0) {
                return middle;
            }
            if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return object.count();
    }

    private static Bytes keyAt(int index, ContainerHeader object, Bytes metadata) {
        return VariantBytes.key(metadata, object.id(metadata.array(), index));
    }

    private static MullionException invalid(String text) {
        return new Condition("INVALID_VARIANT_GET_PATH", "22023")
                .error("%s is not a path into a VARIANT.", TextErrors.shown(text))
                .hint("Write $ and then steps of .key, ['key'] or [index].");
    }
}
