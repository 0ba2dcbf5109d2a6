package dev.mullion.flink.stream;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.stream.OperatorVertex;
import dev.mullion.engine.stream.Vertex;
import dev.mullion.flink.wire.RoutedBatch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Sends a node's rows to the lanes of another stage. Each of those hears every step of the watermark. */
final class Outlet extends Vertex {
    private final Edge edge;
    private final int lane;
    private final int targets;
    private final Consumer<RoutedBatch> network;
    private boolean isIdle;

    Outlet(Edge edge, int lane, int targets, Consumer<RoutedBatch> network) {
        super(1);
        this.edge = edge;
        this.lane = lane;
        this.targets = targets;
        this.network = network;
    }

    @Override
    protected void process(int channel, Batch batch) {
        List<Batch> shares;
        if (edge.exchange() instanceof Exchange.Hash hash && batch.size() > 0 && targets > 1) {
            shares = OperatorVertex.byKey(batch, hash, targets);
        } else {
            Batch steps = batch.keep(new int[0], 0, 0);
            shares = new ArrayList<>(Collections.nCopies(targets, steps));
            shares.set(lane % targets, batch);
        }
        for (int target = 0; target < targets; target++) {
            Batch share = shares.get(target);
            if (share.size() > 0 || !share.steps().isEmpty() || isIdle) {
                send(Wire.Signal.ROWS, target, share);
            }
        }
        isIdle = false;
    }

    @Override
    protected void sendIdle() {
        if (!isIdle) {
            isIdle = true;
            tellAll(Wire.Signal.IDLE);
        }
    }

    @Override
    protected void ended(int channel) {
        tellAll(Wire.Signal.END);
    }

    private void tellAll(Wire.Signal signal) {
        for (int target = 0; target < targets; target++) {
            send(signal, target, new Batch(0));
        }
    }

    private void send(Wire.Signal signal, int target, Batch batch) {
        network.accept(Wire.write(signal, edge.channel(), lane, target, batch));
    }
}
