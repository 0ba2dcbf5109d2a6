package dev.mullion.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.engine.operator.MapOperator;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.sort.Ordering;
import dev.mullion.engine.sort.SortOperator;
import dev.mullion.function.kernel.UnparsedValues;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class WatermarkTest {
    private static final OperatorContext CONTEXT = new OperatorContext() {
        @Override
        public int batchSize() {
            return 8;
        }

        @Override
        public UnparsedValues unparsed() {
            return new UnparsedValues();
        }

        @Override
        public <T> T shared(Class<T> type, Supplier<T> make) {
            return make.get();
        }
    };

    @Test
    void aWatermarkPassesOnlyTheOperatorsThatHoldNoRows() {
        Operator project = MapOperator.project(List.of(), List.of()).create(CONTEXT);
        Operator sort =
                SortOperator.factory(Ordering.ascending(0), 5, new int[0]).create(CONTEXT);
        sort.push(0, new Batch(1, Values.constant(ScalarType.TIMESTAMP, 3L, 1)));

        assertThat(project.watermark(0, 7)).isEqualTo(7);
        assertThat(sort.watermark(0, 7)).isEqualTo(Operator.NO_WATERMARK);
    }
}
