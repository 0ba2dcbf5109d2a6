package dev.mullion.engine.operator;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.ConstantVector;
import dev.mullion.columns.vector.Steps;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives each row beside each struct of the array in its last column, a batch at a time however long the arrays are. The
 * rows that stem from one row all meet the watermark that it met.
 */
public final class UnnestOperator extends StatelessOperator {
    /** The element of a row that has none and comes out all the same. */
    private static final int NO_ELEMENT = -1;

    /** Which fields of the structs come out, and their types. */
    public record Spec(int[] fields, List<DataType> types, boolean isOuter) implements OperatorFactory {
        @Override
        public Operator create(OperatorContext context) {
            return new UnnestOperator(this, context.batchSize());
        }
    }

    private final Spec spec;
    private final int batchSize;
    private final List<Vector> fields = new ArrayList<>();

    private Batch batch = new Batch(0);
    private @Nullable ArrayVector arrays;
    /** Whether all rows have the one array, which is then not copied for each. */
    private boolean isShared;

    private int row;
    private int elementsDone;
    private int stepsDone;

    private UnnestOperator(Spec spec, int batchSize) {
        this.spec = spec;
        this.batchSize = batchSize;
    }

    @Override
    public void push(int input, Batch rows) {
        Vector last = rows.column(rows.width() - 1);
        isShared = last instanceof ConstantVector;
        arrays = (ArrayVector) (isShared ? last.slice(0, 1) : last).flatten();
        batch = rows.selectRange(0, rows.width() - 1).withSteps(rows.steps());
        fields.clear();
        for (int field : spec.fields) {
            fields.add(((StructVector) arrays.elements()).field(field));
        }
        row = 0;
        elementsDone = 0;
        stepsDone = 0;
    }

    @Override
    public @Nullable Batch poll() {
        if (arrays == null || row == batch.size()) {
            return null;
        }
        int[] origins = new int[batchSize];
        int[] elements = new int[batchSize];
        Steps.Builder steps = new Steps.Builder();
        int count = 0;
        while (row < batch.size() && count < batchSize) {
            passSteps(count, steps);
            count = addRow(arrays, origins, elements, count);
        }
        if (row == batch.size()) {
            passSteps(count, steps);
        }
        Vector[] values = new Vector[fields.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = spec.isOuter
                    ? Vectors.takeOrNull(fields.get(i), spec.types.get(i), elements, count)
                    : fields.get(i).take(elements, count);
        }
        Batch result = batch.take(origins, count).append(values).withSteps(steps.build());
        return count == 0 && result.steps().isEmpty() ? null : result;
    }

    /** Adds as many of the current row's elements as fit, and gives the new count. */
    private int addRow(ArrayVector lists, int[] origins, int[] elements, int count) {
        int index = isShared ? 0 : row;
        int start = lists.offsets()[index] + elementsDone;
        int left = lists.isNull(index) ? 0 : lists.offsets()[index + 1] - start;
        if (left == 0 && spec.isOuter) {
            origins[count] = row++;
            elements[count] = NO_ELEMENT;
            return count + 1;
        }
        int taken = Math.min(left, batchSize - count);
        for (int i = 0; i < taken; i++) {
            origins[count + i] = row;
            elements[count + i] = start + i;
        }
        elementsDone = taken == left ? 0 : elementsDone + taken;
        row += taken == left ? 1 : 0;
        return count + taken;
    }

    private void passSteps(int position, Steps.Builder into) {
        Steps steps = batch.steps();
        while (stepsDone < steps.count() && steps.positions()[stepsDone] <= row) {
            into.add(position, steps.values()[stepsDone++]);
        }
    }
}
