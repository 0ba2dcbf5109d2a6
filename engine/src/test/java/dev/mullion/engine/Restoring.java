package dev.mullion.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BatchBytes;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.KeyGroups;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;

/** Stands in for an operator instance of a stream, and replaces it by one restored from its bytes before each batch. */
final class Restoring extends StandIn {
    private final Node.Apply node;
    private final OperatorContext context;
    private Operator instance;
    private long watermark = NO_WATERMARK;

    private Restoring(Node.Apply node, OperatorContext context) {
        this.node = node;
        this.context = context;
        instance = node.factory().create(context);
    }

    static Node wrap(Node node) {
        return StandIn.inEachStep(node, Restoring::new);
    }

    @Override
    public void push(int input, Batch batch) {
        Operator next = node.factory().create(context);
        instance.snapshot((group, rows) -> {
            assertThat(group * context.instances() / KeyGroups.COUNT).isEqualTo(context.instance());
            next.restore(BatchBytes.read(BatchBytes.write(rows)));
        });
        instance = next;
        if (watermark != NO_WATERMARK) {
            instance.watermark(watermark);
            assertThat(instance.poll()).isNull();
        }
        instance.push(input, batch);
    }

    @Override
    public long watermark(long reached) {
        watermark = reached;
        return instance.watermark(reached);
    }

    @Override
    public void endOfInput(int input) {
        instance.endOfInput(input);
    }

    @Override
    public Batch poll() {
        return instance.poll();
    }
}
