package dev.mullion.engine.checkpoint;

import dev.mullion.engine.source.SourcePosition;

/**
 * What a checkpoint says of a source or a step with state, beside the rows of that state.
 *
 * @param meaning what the step computes. State is given only to a step with the same id and meaning.
 * @param received the watermark of its inputs
 * @param sent the last watermark that it passed on
 * @param position {@link SourcePosition#START} for all but a source
 */
public record StepRecord(
        String id, String meaning, boolean finished, long received, long sent, SourcePosition position) {}
