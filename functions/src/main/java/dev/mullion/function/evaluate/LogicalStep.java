package dev.mullion.function.evaluate;

import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.Nulls;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import java.util.List;

/** AND or OR, with SQL's three values. */
record LogicalStep(boolean isAnd, List<Step> conditions) implements Step {
    @Override
    public Vector compute(Selection rows) {
        int size = rows.size();
        boolean[] values = new boolean[size];
        boolean[] nulls = new boolean[size];
        int[] open = Rows.range(0, size);
        int count = size;
        for (int i = 0; i < conditions.size() && count > 0; i++) {
            BooleanVector condition = (BooleanVector)
                    rows.narrow(open, count).valueOf(conditions.get(i)).flatten();
            boolean[] outcomes = condition.values();
            int stillOpen = 0;
            for (int position = 0; position < count; position++) {
                int row = open[position];
                boolean unknown = condition.isNull(position);
                boolean undecided = unknown | (outcomes[position] == isAnd);
                values[row] = undecided == isAnd;
                nulls[row] = undecided & (nulls[row] | unknown);
                open[stillOpen] = row;
                stillOpen += undecided ? 1 : 0;
            }
            count = stillOpen;
        }
        return new BooleanVector(size, values, Nulls.ifAny(nulls, size));
    }
}
