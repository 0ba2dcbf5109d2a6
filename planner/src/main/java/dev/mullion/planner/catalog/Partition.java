package dev.mullion.planner.catalog;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One partition of a stored table.
 *
 * @param values the text of each partition column's value, not escaped; null for NULL
 * @param location its folder, as a path or URI that is not percent-encoded
 */
public record Partition(List<@Nullable String> values, String location) {
    private static final Pattern WHOLE_NUMBER = Pattern.compile("[+-]?\\d{1,40}");

    /** The values as a write spells them, so that one to the month 1 finds the partition {@code month=01}. */
    public static List<@Nullable String> plain(List<@Nullable String> values, IntPredicate isWholeNumber) {
        List<@Nullable String> plain = new ArrayList<>();
        for (String value : values) {
            boolean isNumber = value != null
                    && isWholeNumber.test(plain.size())
                    && WHOLE_NUMBER.matcher(value).matches();
            plain.add(isNumber ? new BigInteger(value).toString() : value);
        }
        return plain;
    }

    /** This partition of the table, with {@linkplain #plain(List, IntPredicate) plain} values. */
    public Partition plainIn(CatalogTable table) {
        int firstKey = table.columns().size() - values.size();
        return new Partition(
                plain(values, key -> table.columns().get(firstKey + key).type().isIntegral()), location);
    }
}
