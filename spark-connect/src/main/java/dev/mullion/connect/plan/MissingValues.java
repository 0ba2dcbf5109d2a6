package dev.mullion.connect.plan;

import dev.mullion.DataFrame;
import dev.mullion.FrontEnd;
import dev.mullion.columns.error.Condition;
import dev.mullion.connect.value.Literals;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.spark.connect.proto.Expression;
import org.apache.spark.connect.proto.NADrop;
import org.apache.spark.connect.proto.NAFill;
import org.apache.spark.connect.proto.NAReplace;
import org.jspecify.annotations.Nullable;

/** {@code df.na}. */
final class MissingValues {
    private MissingValues() {}

    static DataFrame fill(DataFrame input, NAFill fill) {
        if (fill.getValuesCount() == 1) {
            return input.na().fill(required(fill.getValues(0)), StepBuilder.strings(fill.getColsList()));
        }
        Map<String, Object> values = new HashMap<>();
        for (int i = 0; i < fill.getColsCount(); i++) {
            values.put(fill.getCols(i), required(fill.getValues(i)));
        }
        return input.na().fill(values);
    }

    static DataFrame drop(DataFrame input, NADrop drop) {
        String[] columns = StepBuilder.strings(drop.getColsList());
        return drop.hasMinNonNulls()
                ? input.na().drop(drop.getMinNonNulls(), columns)
                : input.na().drop(columns);
    }

    static DataFrame replace(DataFrame input, NAReplace replace) {
        Map<Object, @Nullable Object> replacements = new LinkedHashMap<>();
        replace.getReplacementsList()
                .forEach(each -> replacements.put(
                        required(each.getOldValue()), FrontEnd.value(Literals.read(each.getNewValue()))));
        return input.na().replace(StepBuilder.strings(replace.getColsList()), replacements);
    }

    private static Object required(Expression.Literal literal) {
        Object value = FrontEnd.value(Literals.read(literal));
        if (value == null) {
            throw Condition.INVALID_PARAMETER_VALUE.error(
                    "The value must be a number, a string or a boolean, not None.");
        }
        return value;
    }
}
