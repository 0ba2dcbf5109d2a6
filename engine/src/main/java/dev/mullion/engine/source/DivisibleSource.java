package dev.mullion.engine.source;

import dev.mullion.engine.operator.Lane;
import java.util.List;
import java.util.Map;

/** A source whose splits a cluster spreads over lanes. Each run reads those of its {@link SourceOutput#lane}. */
public interface DivisibleSource extends StreamSource {
    /** The mark from which a lane goes on, given those of all the lanes of a checkpoint, however many they were. */
    Map<String, Long> markOf(Lane lane, List<Map<String, Long>> marks);
}
