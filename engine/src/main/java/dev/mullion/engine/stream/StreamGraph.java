package dev.mullion.engine.stream;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Meter;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.TransactionalOperator;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The vertices of a running stream or of a stage of one, wired as the job's nodes are. Only one thread is in it at a time. */
public final class StreamGraph {
    /** Where rows enter: a stream's source, or a part of the job that reads no stream. */
    public record Entry(Node node, Vertex vertex, SourceStatus status, boolean isBroadcast) {
        public boolean isStream() {
            return node instanceof Node.Listen;
        }
    }

    private final Host host;
    private final StreamNodes streams = new StreamNodes();
    private final IdentityHashMap<Node, Vertex> vertices = new IdentityHashMap<>();
    private final List<Entry> entries = new ArrayList<>();

    /** Each comes after those that it reads. */
    private final List<OperatorVertex> steps = new ArrayList<>();

    public StreamGraph(Host host) {
        this.host = host;
    }

    /** Has {@code reader} take the rows of a node on its first channel, and adds all that the node reads. */
    public void read(Node node, Vertex reader) {
        connect(node, false, reader, 0);
    }

    /**
     * Adds the first node of a stage, before any that reads it.
     *
     * @param head runs in the place of {@code node}
     * @param inlets by channel, the vertices that stand for those of its inputs that run elsewhere
     */
    public void startAt(Node node, Node head, Map<Integer, Vertex> inlets) {
        vertices.put(node, create(head, false, inlets));
    }

    public List<OperatorVertex> steps() {
        return steps;
    }

    public List<TransactionalOperator> transactional() {
        return operators().stream()
                .filter(TransactionalOperator.class::isInstance)
                .map(TransactionalOperator.class::cast)
                .toList();
    }

    public List<Entry> entries() {
        return entries;
    }

    /** Sends on what is held back only to save work. It comes before a checkpoint. */
    public void release() {
        steps.forEach(OperatorVertex::release);
    }

    public void open() {
        steps.forEach(OperatorVertex::open);
    }

    public List<Operator> operators() {
        return steps.stream().flatMap(step -> step.operators().stream()).toList();
    }

    public long nextTimer() {
        long next = Clock.NEVER;
        for (OperatorVertex step : steps) {
            next = Math.min(next, step.nextTimer());
        }
        return next;
    }

    /** Says whether any timer was due. */
    @CanIgnoreReturnValue
    public boolean onTime(long now) {
        boolean wasDue = false;
        for (OperatorVertex step : steps) {
            if (step.nextTimer() <= now) {
                step.onTime(now);
                wasDue = true;
            }
        }
        return wasDue;
    }

    private void connect(Node from, boolean isBroadcast, Vertex reader, int channel) {
        Node producer = from instanceof Node.Side side ? side.of() : from;
        Vertex vertex = vertices.get(producer);
        if (vertex == null) {
            vertex = create(producer, isBroadcast, Map.of());
            vertices.put(producer, vertex);
        }
        vertex.connect(from instanceof Node.Side side ? side.tag() : Vertex.MAIN, reader, channel);
    }

    private Vertex create(Node node, boolean isBroadcast, Map<Integer, Vertex> inlets) {
        boolean isTable = !streams.contains(node);
        Meter meter = host.progress().meters().of(node);
        if (node instanceof Node.Listen || isTable) {
            // A table is counted by the batch job that reads it.
            Vertex source = new Vertex(1, isTable ? Meter.unread() : meter);
            Entry entry = new Entry(node, source, new SourceStatus(host.clock()), isBroadcast && isTable);
            entry.vertex().sources.add(entry.status());
            entries.add(entry);
            return entry.vertex();
        }
        List<Node> inputs = node.sources();
        Vertex vertex = node instanceof Node.Apply apply
                ? new OperatorVertex(apply, host, meter)
                : new Vertex(inputs.size(), meter);
        for (int channel = 0; channel < inputs.size(); channel++) {
            Vertex inlet = inlets.get(channel);
            if (inlet == null) {
                connect(inputs.get(channel), isBroadcast(node, channel), vertex, channel);
            } else {
                inlet.connect(Vertex.MAIN, vertex, channel);
            }
        }
        if (vertex instanceof OperatorVertex step) {
            steps.add(step);
        }
        return vertex;
    }

    private static boolean isBroadcast(Node node, int channel) {
        return node instanceof Node.Apply apply && apply.inputs().get(channel).exchange() instanceof Exchange.Broadcast;
    }
}
