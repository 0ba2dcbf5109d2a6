package dev.mullion.engine.operator;

import dev.mullion.planner.plan.UserCode;

/** A program's function that, outside a stream, takes all the batches of a part in one call, as a step of its own. */
public interface PartCode extends UserCode.Code, OperatorFactory {}
