package dev.mullion.function.sketch;

import dev.mullion.function.definition.FunctionDefinition;
import java.util.ArrayList;
import java.util.List;

/** This package's entries for the function table. */
public final class SketchFunctions {
    private SketchFunctions() {}

    public static List<FunctionDefinition> definitions() {
        List<FunctionDefinition> all = new ArrayList<>(List.of(
                HyperLogLog.definition(),
                CountMin.definition(),
                ApproximatePercentiles.definition(),
                Histogram.definition(),
                Mode.definition(),
                VariantSchemas.definition(),
                TopItems.definition()));
        all.addAll(Bitmaps.definitions());
        all.addAll(HllSketches.definitions());
        all.addAll(TopItemStates.definitions());
        return all;
    }
}
