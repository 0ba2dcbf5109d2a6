package dev.mullion.engine.operator;

/** An operator whose output for a batch depends on that batch alone. */
public abstract class StatelessOperator implements Operator {
    @Override
    public final long watermark(long watermark) {
        return watermark;
    }

    @Override
    public final void snapshot(StateWriter state) {}
}
