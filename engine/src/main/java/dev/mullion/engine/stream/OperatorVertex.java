package dev.mullion.engine.stream;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Steps;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Meter;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.KeyGroups;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.Reducer;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.engine.operator.StatelessOperator;
import dev.mullion.engine.operator.TransactionalOperator;
import dev.mullion.engine.sink.SinkOperator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The instances of one step of a stream. They work on their shares of a batch at the same time, and their output goes on
 * in the order of the instances, so a run is repeatable.
 */
public final class OperatorVertex extends Vertex {
    /** A smaller batch is done before another thread has woken up. */
    private static final int MIN_ROWS_TO_FORK = 1024;

    private final Node.Apply node;
    private final Host host;
    private final List<StreamContext> contexts = new ArrayList<>();
    private final List<Operator> operators = new ArrayList<>();
    private final boolean isKeyed;

    private int nextTurn;
    private long receivedRows;

    OperatorVertex(Node.Apply node, Host host, Meter meter) {
        super(node.inputs().size(), meter);
        this.node = node;
        this.host = host;
        Exchange exchange = node.inputs().getFirst().exchange();
        isKeyed = exchange instanceof Exchange.Hash;
        boolean isParallel = isKeyed || exchange instanceof Exchange.Spread;
        int count = isParallel ? Math.min(host.threads(), KeyGroups.COUNT) : 1;
        for (int own = 0; own < count; own++) {
            contexts.add(new StreamContext(host, node.id(), meter, sources, own, count));
        }
    }

    void open() {
        contexts.forEach(context -> operators.add(node.factory().create(context)));
    }

    List<Operator> operators() {
        return operators;
    }

    public Node.Apply node() {
        return node;
    }

    public long receivedRows() {
        return receivedRows;
    }

    /** Sends on what a {@link Reducer} holds. */
    void release() {
        if (operators.getFirst() instanceof Reducer && !isFinished()) {
            runEach(0, false, (instance, sink) -> {
                ((Reducer) operators.get(instance)).release();
                drain(instance, sink);
            });
        }
    }

    /** The watermark is about to go on without this step, so it must hold no rows back. */
    @Override
    public void idle(int channel) {
        release();
        super.idle(channel);
    }

    /** A step that is joined to a broadcast table holds just that table, which is read again at each start. */
    boolean hasState() {
        Node.Input last = node.inputs().getLast();
        return !(operators.getFirst() instanceof StatelessOperator)
                && (!(last.exchange() instanceof Exchange.Broadcast) || new StreamNodes().contains(last.from()));
    }

    /** The instances write at the same time. Once the step is finished, only output that awaits its commit matters. */
    void snapshot(StateWriter state) {
        StateWriter withRows = (keyGroup, rows) -> {
            if (rows.size() > 0) {
                state.write(keyGroup, rows);
            }
        };
        if (!isFinished() || operators.getFirst() instanceof TransactionalOperator) {
            host.fork(
                    operators.stream()
                            .<Host.Work>map(operator -> sink -> operator.snapshot(withRows))
                            .toList(),
                    nothing -> {});
        }
    }

    /** Whether a snapshot only reads, where that of a sink also flushes or prepares its output. */
    boolean canBeMeasured() {
        return !(operators.getFirst() instanceof TransactionalOperator || operators.getFirst() instanceof SinkOperator);
    }

    void restore(int keyGroup, Batch rows) {
        operators.get(KeyGroups.owner(keyGroup, operators.size())).restore(rows);
    }

    long nextTimer() {
        long next = Clock.NEVER;
        for (int i = 0; i < operators.size() && !isFinished(); i++) {
            next = Math.min(next, operators.get(i).nextTimer());
        }
        return next;
    }

    void onTime(long now) {
        runEach(0, false, (instance, sink) -> {
            if (operators.get(instance).nextTimer() <= now) {
                meter.time(() -> operators.get(instance).onTime(now));
                drain(instance, sink);
            }
        });
        if (!isFinished()) {
            sendIfIdle(); // What a timer sends wakes the readers, who would then wait for this step's idle inputs.
        }
    }

    @Override
    protected void process(int input, Batch batch) {
        receivedRows += batch.size();
        if (batch.size() == 0 && operators.getFirst() instanceof StatelessOperator) {
            forward(batch);
            collectSideOutputs();
            return;
        }
        Exchange exchange = node.inputs().get(input).exchange();
        IntFunction<Batch> shares;
        int first = 0;
        if (operators.size() == 1 || batch.size() == 0 || exchange instanceof Exchange.Broadcast) {
            shares = instance -> batch;
        } else if (exchange instanceof Exchange.Hash hash) {
            shares = sharesByKey(batch, hash, operators.size());
        } else {
            List<Batch> slices = inSlices(batch);
            first = nextTurn++ % operators.size(); // So that single rows do not all go to one instance.
            nextTurn %= operators.size();
            Collections.rotate(slices, first);
            shares = slices::get;
        }
        // The final watermark fires all that the rows so far have left open.
        boolean isFinal = !batch.steps().isEmpty() && batch.steps().last() == Operator.FINAL_WATERMARK;
        runEach(
                first,
                (isKeyed && isFinal ? receivedRows : batch.size()) >= MIN_ROWS_TO_FORK,
                (instance, sink) -> feed(instance, input, shares.apply(instance), sink));
    }

    @Override
    protected void ended(int input) {
        runEach(0, false, (instance, sink) -> {
            meter.time(() -> operators.get(instance).endOfInput(input));
            drain(instance, sink);
        });
    }

    /** The rows for each of {@code count} instances, with all the steps. */
    public static List<Batch> byKey(Batch batch, Exchange.Hash hash, int count) {
        return IntStream.range(0, count)
                .mapToObj(sharesByKey(batch, hash, count))
                .toList();
    }

    /** As {@link #byKey}, but each instance picks its rows, on its own thread. */
    private static IntFunction<Batch> sharesByKey(Batch batch, Exchange.Hash hash, int count) {
        int[] groups = hash.keyGroups(batch);
        return instance -> {
            int[] rows = new int[groups.length];
            int size = 0;
            for (int row = 0; row < rows.length; row++) {
                rows[size] = row;
                size += KeyGroups.owner(groups[row], count) == instance ? 1 : 0;
            }
            return size == batch.size() ? batch : batch.keep(rows, 0, size);
        };
    }

    private List<Batch> inSlices(Batch batch) {
        int each = Math.ceilDiv(batch.size(), operators.size());
        List<Batch> shares = new ArrayList<>();
        for (int from = 0; shares.size() < operators.size(); from += each) {
            shares.add(from < batch.size() ? batch.slice(from, Math.min(each, batch.size() - from)) : new Batch(0));
        }
        return shares;
    }

    /** Gives an instance its rows and then the last step, or if it has no rows, each step. */
    private void feed(int instance, int input, Batch share, Consumer<Batch> sink) {
        Operator operator = operators.get(instance);
        Steps steps = share.steps();
        if (share.size() > 0) {
            long start = System.nanoTime();
            operator.push(input, share);
            meter.busySince(start);
            drain(instance, sink);
        }
        for (int step = share.size() > 0 ? Math.max(0, steps.count() - 1) : 0; step < steps.count(); step++) {
            long start = System.nanoTime();
            long watermark = operator.watermark(steps.values()[step]);
            meter.busySince(start);
            drain(instance, sink);
            if (watermark != Operator.NO_WATERMARK && speaksForAll(instance)) {
                sink.accept(Batch.ofWatermark(watermark));
            }
        }
    }

    private void drain(int instance, Consumer<Batch> sink) {
        Operator operator = operators.get(instance);
        for (Batch batch = poll(operator); batch != null; batch = poll(operator)) {
            sink.accept(speaksForAll(instance) ? batch : batch.withSteps(Steps.NONE));
        }
    }

    private @Nullable Batch poll(Operator operator) {
        long start = System.nanoTime();
        Batch batch = operator.poll();
        meter.busySince(start);
        return batch;
    }

    /** Keyed instances all meet the same steps, and a step may go on only when the last of them is past it. */
    private boolean speaksForAll(int instance) {
        return !isKeyed || instance == operators.size() - 1;
    }

    private interface Work {
        void run(int instance, Consumer<Batch> sink);
    }

    private void runEach(int first, boolean inParallel, Work work) {
        List<Host.Work> parts = new ArrayList<>();
        for (int i = 0; i < operators.size(); i++) {
            int instance = (first + i) % operators.size();
            parts.add(sink -> work.run(instance, sink));
        }
        if (inParallel) {
            host.fork(parts, this::forward);
        } else {
            parts.forEach(part -> part.run(this::forward));
        }
        collectSideOutputs();
        if (operators.getFirst().wantedInput() == Operator.NONE) {
            finish();
        }
    }

    private void forward(Batch batch) {
        send(MAIN, batch);
    }

    private void collectSideOutputs() {
        boolean wentIdle = false;
        for (int own = 0; own < contexts.size(); own++) {
            StreamContext context = contexts.get(own);
            for (var side = context.sideOutputs.poll(); side != null; side = context.sideOutputs.poll()) {
                send(side.tag(), speaksForAll(own) ? side.rows() : side.rows().withSteps(Steps.NONE));
            }
            wentIdle |= context.wentIdle;
            context.wentIdle = false;
        }
        sendToSideOutputs();
        if (wentIdle) {
            sendIdle();
        }
    }
}
