package dev.mullion.engine.stream;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.job.Meter;
import dev.mullion.engine.operator.Operator;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A node of a running stream. It passes what its channels bring to its readers, under one watermark. */
public class Vertex {
    /** The tag of the main output. */
    static final int MAIN = 0;

    private record Edge(int tag, Vertex reader, int channel) {}

    /** Of the sources whose rows come here. */
    final Set<SourceStatus> sources = new HashSet<>();

    private final List<Edge> edges = new ArrayList<>();
    private final Valve valve;
    private int open;
    private boolean finished;
    private long sentWatermark = Operator.NO_WATERMARK;

    /** Of the node that it runs. */
    final Meter meter;

    public Vertex(int channels) {
        this(channels, Meter.unread());
    }

    Vertex(int channels, Meter meter) {
        this.meter = meter;
        valve = new Valve(channels);
        open = channels;
    }

    final void connect(int tag, Vertex reader, int channel) {
        edges.add(new Edge(tag, reader, channel));
        reader.sources.addAll(sources);
    }

    public final boolean isFinished() {
        return finished;
    }

    public final long receivedWatermark() {
        return valve.current();
    }

    public final long sentWatermark() {
        return sentWatermark;
    }

    public final Meter meter() {
        return meter;
    }

    /** Takes on what a checkpoint says of it, and tells no one. */
    final void restore(boolean wasFinished, long received, long sent) {
        finished = wasFinished;
        valve.resumeAt(received);
        sentWatermark = sent;
    }

    /** After a restore, tells its operators and its readers what they had last heard. */
    final void repeatWatermarks() {
        if (finished) {
            edges.forEach(edge -> edge.reader.end(edge.channel));
            return;
        }
        long sent = sentWatermark;
        if (valve.current() != Operator.NO_WATERMARK) {
            process(0, Batch.ofWatermark(valve.current()));
        }
        if (sent != Operator.NO_WATERMARK && !finished) {
            send(MAIN, Batch.ofWatermark(sent));
            sendToSideOutputs();
        }
    }

    /** Takes rows, steps or both. */
    public final void receive(int channel, Batch batch) {
        if (!finished) {
            admit(channel, batch.withSteps(valve.admit(channel, batch.steps())));
        }
    }

    public void idle(int channel) {
        if (!finished) {
            admit(channel, new Batch(0).withSteps(valve.markIdle(channel)));
            sendIfIdle();
        }
    }

    public final void end(int channel) {
        if (!finished) {
            admit(channel, new Batch(0).withSteps(valve.end(channel)));
        }
        if (!finished) {
            ended(channel);
            if (--open == 0) {
                finish();
            } else {
                sendIfIdle();
            }
        }
    }

    /** Deals with a batch whose steps are those of the joint watermark. */
    protected void process(int channel, Batch batch) {
        send(MAIN, batch);
    }

    protected void ended(int channel) {}

    final void send(int tag, Batch batch) {
        if (tag == MAIN && !batch.steps().isEmpty()) {
            sentWatermark = Math.max(sentWatermark, batch.steps().last());
            meter.setWatermark(sentWatermark);
        }
        if (tag == MAIN) {
            meter.rows().add(batch.size());
        }
        for (Edge edge : edges) {
            if (edge.tag == tag) {
                edge.reader.receive(edge.channel, batch);
            }
        }
    }

    /** Side outputs have the watermark of the main one. */
    final void sendToSideOutputs() {
        for (Edge edge : edges) {
            if (edge.tag != MAIN) {
                edge.reader.receive(edge.channel, Batch.ofWatermark(sentWatermark));
            }
        }
    }

    protected void sendIdle() {
        edges.forEach(edge -> edge.reader.idle(edge.channel));
    }

    final void sendIfIdle() {
        if (valve.isIdle()) {
            sendIdle();
        }
    }

    final void finish() {
        if (!finished) {
            finished = true;
            meter.setWatermark(Operator.FINAL_WATERMARK);
            edges.forEach(edge -> edge.reader.end(edge.channel));
        }
    }

    private void admit(int channel, Batch batch) {
        if (batch.size() > 0 || !batch.steps().isEmpty()) {
            process(channel, batch);
        }
    }
}
